// Whole visits by a betting system or a plan: the form, and where they end.

import { keptPlan } from "../plans/kept_plan.js";
import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { fieldIn, typedForm, typedIn } from "../shared/form.js";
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
const FOR_A_PLAN = ["plan_bankroll", "plan_hours", "plan_rounds"];
const FOR_A_SYSTEM = ["bankroll", "bet", "hours", "rounds", "min_bet", "max_bet", "seats"];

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
  const hours = { label: "Hours", value: "", hint: "In a trip, at most" };
  const rounds = { label: "Rounds", hint: "In place of hours" };
  const further = { value: "", isFurther: true };
  return [
    { name: "system", label: "System", value: "martingale", choices, hint: " " },
    { name: "bankroll", ...bankroll, value: grouped(BETS_IN_A_BANKROLL * bet), placeholder: grouped(stake) },
    { name: "plan_bankroll", ...bankroll, value: "", placeholder: "the plan's" },
    { name: "bet", label: "Bet", value: grouped(bet), placeholder: grouped(least), hint: "The opening bet" },
    { name: "hours", ...hours, value: "2" },
    { name: "plan_hours", ...hours, placeholder: "the plan's" },
    { name: "rounds", ...rounds, value: "" },
    { name: "plan_rounds", ...rounds, value: "" },
    { name: "goal", label: "Goal", value: "", placeholder: "none", hint: "Leave on holding this" },
    {
      name: "rounds_per_hour",
      label: "Rounds an hour",
      placeholder: "the usual",
      hint: "100, or the plan's",
      ...further,
    },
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
  const {
    plan_bankroll: bankroll,
    plan_hours: hours,
    plan_rounds: rounds,
    rounds_per_hour,
    goal,
    trips,
  } = typed;
  const isPlan = typed.system === PLAN.key;
  /** @type {Record<string, string>} */
  const wanted = isPlan ? { bankroll, hours, rounds, rounds_per_hour, goal, trips } : { ...typed };
  // The pace is for a trip in hours, which a plan's is unless rounds are given.
  if (wanted.rounds.trim() || !(isPlan || wanted.hours.trim())) wanted.rounds_per_hour = "";
  return isPlan ? { plan: keptPlan.get(), typed: wanted } : { game: visit.game, typed: wanted };
}

/** @param {HTMLFormElement} form A trip's length is given one way, so typing hours or rounds empties the other. */
function keepOneLength(form) {
  for (const prefix of ["", "plan_"]) {
    const [hours, rounds] = ["hours", "rounds"].map((name) => fieldIn(form, prefix + name));
    for (const [typed, other] of [
      [hours, rounds],
      [rounds, hours],
    ])
      typed.oninput = () => {
        other.value = "";
      };
    // Rounds may have been kept from before there were hours.
    if (rounds.value) hours.value = "";
  }
}

/**
 * Show the fields that the chosen system reads, and say how it bets.
 * @param {HTMLFormElement} form
 * @param {ListedSystem[]} systems
 */
function followSystem(form, systems) {
  const chooser = fieldIn(form, "system");

  function refresh() {
    const isPlan = chooser.value === PLAN.key;
    for (const name of [...FOR_A_PLAN, ...FOR_A_SYSTEM])
      fieldIn(form, name).parentElement?.toggleAttribute("hidden", FOR_A_PLAN.includes(name) !== isPlan);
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
  /** @type {(found: TripReport) => unknown} */
  const show = (found) => put(answer, job.oldNote, drawReport(found));
  const job = jobRunner("trip", visit.signal, show, () => order(typedIn(form), visit));
  const form = typedForm("trip", tripFields(visit.rules, systems), "Play the trips", (typed) =>
    job.start(() => call("trips/play", order(typed, visit))),
  );
  followSystem(form, systems);
  keepOneLength(form);
  form.addEventListener("input", job.markIfOld);
  return put(root, html("p", {}, ABOUT), form, job.node, answer);
}
