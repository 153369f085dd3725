// Going over past play: where the result came from, and the habits that cost the most.

import { keepSettings, planKey } from "../counting/settings.js";
import { NO_ROUNDS } from "../history/page.js";
import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { capitalised, grouped, signed } from "../shared/text.js";
import { button, LOADING, labelledList, listing, pageQuery, problem } from "../shared/widgets.js";
import { coachSettings, STANDARDS } from "../table/coach.js";
import { replayLink } from "./replay.js";

const HABIT_COLUMNS = ["Hand", "You", "Better", "Times", "Worst round", "Chips"];

/**
 * Amounts as bars either side of nothing.
 * @param {[name: string, chips: number][]} parts
 * @param {[name: string, chips: number]} total
 */
function drawParts(parts, total) {
  const rows = [...parts, total];
  const largest = Math.max(...rows.map(([, chips]) => Math.abs(chips))) || 1;
  const drawn = rows.map((row) => {
    const [name, chips] = row;
    const filled = html("i", { class: chips < 0 ? "loss" : "gain" });
    filled.style.width = `${(50 * Math.abs(chips)) / largest}%`;
    return html(
      "tr",
      { class: row === total && "sum" },
      html("th", { scope: "row" }, name),
      html("td", {}, signed(chips, 2)),
      html("td", { class: "track" }, filled),
    );
  });
  return html("table", { class: "bars parts" }, drawn);
}

/**
 * @param {ShownHabit[]} habits
 * @param {string} standard
 * @param {boolean} isPlanned A plan's drills are offered beside it.
 */
function drawHabits(habits, standard, isPlanned) {
  const rows = habits.map(({ situation, move, advised, times, worstRound, cost }) => {
    const words = [situation, move, advised].map(capitalised);
    const cells = [...words, grouped(times), replayLink(worstRound, standard), signed(-cost, 2)];
    return html(
      "tr",
      { class: "lost" },
      cells.map((cell) => html("td", {}, cell)),
    );
  });
  return html(
    "section",
    {},
    html("h3", {}, "Costliest habits"),
    listing(HABIT_COLUMNS, rows),
    !isPlanned && html("p", {}, html("a", { href: "#drill" }, "Practise in the drill")),
  );
}

/**
 * Opens a drill for the person who played to this plan, at its table.
 * @param {PlanFindings} plan
 * @param {string} kind
 */
async function practise({ player, number, game }, kind) {
  await call("course/learner", { name: player });
  if (kind === "all") {
    history.pushState(null, "", "#drill");
    dispatchEvent(new CustomEvent("gamechosen", { detail: game }));
  } else {
    keepSettings({ drill: kind, count: planKey(number) });
    location.hash = "counting";
  }
}

/** @param {PlanFindings} plan */
function drawPlan(plan) {
  const { heading, columns, rows, hourly, notes } = plan;
  const drills = Object.entries(plan.drills).map(([kind, title]) =>
    button({}, () => practise(plan, kind), title),
  );
  const drawn = rows.map((cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "section",
    { class: "skills" },
    html("h3", {}, heading),
    listing(columns, drawn),
    html("p", {}, hourly),
    notes.map((note) => html("p", { class: "quiet" }, note)),
    drills.length > 0 && html("p", { class: "practice" }, "Drill your faults:", drills),
  );
}

/**
 * @param {Findings} found
 * @param {string} standard
 */
function drawFindings(found, standard) {
  const result = drawParts(found.parts, ["Result", found.net]);
  return [
    found.plans.length > 0 && html("div", { class: "findings" }, found.plans.map(drawPlan)),
    html("p", { class: "accuracy" }, html("span", { class: "quiet" }, found.heading), found.accuracy),
    html(
      "div",
      { class: "findings" },
      html("section", {}, html("h3", {}, "Where the result came from"), result),
      found.habits.length > 0 && drawHabits(found.habits, standard, found.plans.length > 0),
    ),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function reviewPage(root, { signal }) {
  const [choosers, body] = [html("div", { class: "choosers" }), html("div")];
  put(root, html("section", { class: "panel" }, html("h2", {}, "Review"), choosers, body));
  const { id = "", table = "", standard = coachSettings.get().standard } = Object.fromEntries(pageQuery());
  let wanted = { id, table, standard };

  /** @param {Partial<typeof wanted>} changes */
  async function show(changes) {
    const asked = { ...wanted, ...changes };
    wanted = asked;
    put(body, html("p", { class: "quiet" }, LOADING));
    const found = await call("review/findings", /** @type {Routes["review/findings"][0]} */ (asked));
    if (wanted !== asked || signal.aborted) return;
    if ("error" in found) {
      const again = button({ class: "primary" }, () => show({ id: "" }), "Try again");
      put(body, problem(found.error), html("p", {}, again));
    } else if ("chosen" in found) {
      // So that coming back from a round finds the same review.
      history.replaceState(null, "", `#review?${new URLSearchParams(asked)}`);
      if (!choosers.hasChildNodes()) offerChoices(found);
      // A plan's table is judged by its plan alone.
      /** @type {HTMLElement} */ (choosers.lastElementChild).hidden = found.plans.length > 0;
      put(body, drawFindings(found, asked.standard));
    } else put(body, html("p", {}, NO_ROUNDS));
  }

  /** @param {Findings} found */
  function offerChoices({ careers, chosen }) {
    put(
      choosers,
      chosen && labelledList("Showing", careers, chosen, (id) => show({ id })),
      labelledList("Judge by", STANDARDS, wanted.standard, (standard) => show({ standard })),
    );
  }

  show({});
  return {};
}
