// Whole visits by a betting system or a plan: the form, and where they end.

import { keptPlan } from "../plans/kept_plan.js";
import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { typedForm } from "../shared/form.js";
import { jobRunner } from "../shared/jobs.js";
import { capitalised, grouped } from "../shared/text.js";
import { figure, pageQuery, problem } from "../shared/widgets.js";

/** @import { Field } from "../shared/form.js" */

const ABOUT =
  "Think your system's unbeatable? Play thousands of whole visits with it, and see where they end.";
const PLAN = { key: "plan", name: "Your plan", summary: "the last one made here, at its own table" };
const USUAL_BET = 10;
const BETS_IN_A_BANKROLL = 200;
// A plan has a bankroll and a length of its own, which what was typed for a system must not replace.
const FOR_A_PLAN = ["plan_bankroll", "plan_rounds"];
const FOR_A_SYSTEM = ["bankroll", "bet", "rounds", "min_bet", "max_bet", "seats"];

/**
 * @param {TableRules} rules
 * @param {ListedSystem[]} systems
 * @returns {Field[]}
 */
function tripFields({ name: table, values }, systems) {
  const [least, most, stake] = [values.min_bet, values.max_bet, values.stake].map(Number);
  const bet = Math.min(Math.max(USUAL_BET, least), most);
  const choices = Object.fromEntries(systems.map(({ key, name }) => [key, name]));
  const bankroll = { label: "Bankroll", hint: "The chips you bring" };
  const rounds = { label: "Rounds", hint: "In a trip, at most" };
  const further = { value: "", isFurther: true };
  return [
    { name: "system", label: "System", value: "martingale", choices, hint: " " },
    { name: "bankroll", ...bankroll, value: grouped(BETS_IN_A_BANKROLL * bet), placeholder: grouped(stake) },
    { name: "plan_bankroll", ...bankroll, value: "", placeholder: "the plan's" },
    { name: "bet", label: "Bet", value: grouped(bet), placeholder: grouped(least), hint: "The opening bet" },
    { name: "rounds", ...rounds, value: "200", placeholder: "200" },
    { name: "plan_rounds", ...rounds, value: "", placeholder: "the plan's" },
    { name: "goal", label: "Goal", value: "", placeholder: "none", hint: "Leave on holding this" },
    { name: "min_bet", label: "Table minimum", placeholder: grouped(least), table, ...further },
    { name: "max_bet", label: "Table maximum", placeholder: grouped(most), table, ...further },
    { name: "seats", label: "Players", placeholder: "1", hint: "You included", ...further },
    { name: "trips", label: "Trips", placeholder: "100,000", hint: "Fewer if they are long", ...further },
  ];
}

/**
 * @param {Record<string, string>} typed
 * @param {Visit} visit
 */
function order(typed, visit) {
  if (typed.system !== PLAN.key) return { game: visit.game, typed };
  const { plan_bankroll: bankroll, plan_rounds: rounds, goal, trips } = typed;
  return { plan: keptPlan.get(), typed: { bankroll, rounds, goal, trips } };
}

/**
 * Show the fields that the chosen system reads, and say how it bets.
 * @param {HTMLFormElement} form
 * @param {ListedSystem[]} systems
 */
function followSystem(form, systems) {
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const chooser = field("system");

  function refresh() {
    const isPlan = chooser.value === PLAN.key;
    for (const name of [...FOR_A_PLAN, ...FOR_A_SYSTEM])
      field(name).parentElement?.toggleAttribute("hidden", FOR_A_PLAN.includes(name) !== isPlan);
    const summary = systems.find(({ key }) => key === chooser.value)?.summary ?? "";
    chooser.nextElementSibling?.replaceChildren(capitalised(summary));
  }

  if (pageQuery().get("trip") === PLAN.key && systems.includes(PLAN)) chooser.value = PLAN.key;
  chooser.addEventListener("change", refresh);
  refresh();
}

/** @param {TripReport} report */
function drawBands({ bands, bandsTitle }) {
  const tallest = Math.max(...bands.map((band) => band.share));
  const rows = bands.map(({ label, ending, share, shareText }) => {
    const bar = share > 0 && html("div", { class: `trip-bar ${ending}` });
    if (bar) bar.style.setProperty("width", `${(100 * share) / tallest}%`);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      html("td", {}, shareText),
      html("td", {}, bar),
    );
  });
  return html("table", { class: "trip-bands" }, html("caption", {}, bandsTitle), rows);
}

/** @param {TripReport} report */
function drawReport(report) {
  const figures = report.figures.map(([value, meaning]) => figure(value, meaning));
  return [
    html("h3", {}, report.heading),
    html("p", { class: "quiet" }, [report.setup, ...report.notes].join(" ")),
    html(
      "div",
      { class: "trip-findings" },
      drawBands(report),
      html("p", { class: "trip-moral" }, report.moral),
      html("div", { class: "trip-figures" }, figures),
    ),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 */
export async function tripPanel(root, visit) {
  const known = await call("trips/systems", {});
  if ("error" in known) return put(root, problem(known.error));
  const systems = keptPlan.get() ? [...known, PLAN] : known;
  const answer = html("div", { class: "trip-answer" });
  const job = jobRunner("trip", visit.signal, (/** @type {TripReport} */ found) =>
    put(answer, drawReport(found)),
  );
  const form = typedForm("trip", tripFields(visit.rules, systems), "Play the trips", (typed) =>
    job.start(() => call("trips/play", order(typed, visit))),
  );
  followSystem(form, systems);
  return put(root, html("p", {}, ABOUT), form, job.node, answer);
}
