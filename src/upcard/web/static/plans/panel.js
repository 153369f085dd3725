// A counter's plan: the form, and the choices ranked.

import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { fieldIn, typedForm, typedIn } from "../shared/form.js";
import { jobRunner } from "../shared/jobs.js";
import { stored } from "../shared/storage.js";
import { grouped } from "../shared/text.js";
import { button } from "../shared/widgets.js";
import { keptPlan } from "./kept_plan.js";
import { drawListing } from "./listing.js";
import { drawPlan } from "./report.js";

/** @import { Field } from "../shared/form.js" */

const keptChoice = stored("plan-choice", "");
const ABOUT = "What to bet, which plays to learn, the win and the risk.";

/**
 * @param {Visit} visit
 * @returns {Field[]}
 */
function mainFields({ rules, setup }) {
  const [least, most] = [rules.values.min_bet, rules.values.max_bet].map((bet) => grouped(Number(bet)));
  const here = { value: "", table: rules.name, hint: "At this table" };
  return [
    { name: "bankroll", label: "Bankroll", value: "10,000", hint: "All you could lose" },
    { name: "risk", label: "Risk", value: "5%", placeholder: "5%", hint: "Of ever going broke" },
    { name: "min_bet", label: "Table minimum", placeholder: least, ...here },
    { name: "max_bet", label: "Table maximum", placeholder: most, ...here },
    { name: "spread", label: "Spread", value: "1-12", placeholder: "1-12", hint: "Lowest bet to top bet" },
    { name: "count", label: "Count", value: "hi-lo", choices: setup.systems },
  ];
}

/**
 * @param {Visit} visit
 * @returns {Field[]}
 */
function furtherFields({ rules, setup }) {
  const tables = { ...setup.presets, ...Object.fromEntries(setup.tables.map(({ name }) => [name, name])) };
  const here = { value: "", table: rules.name, hint: "At this table" };
  const there = { value: "", placeholder: "its own", hint: "At the compared table" };
  const rounding = { floor: "Down", nearest: "To the nearest", truncate: "Towards 0" };
  const estimates = { exact: "Exactly", half: "To half a deck", whole: "To a whole deck" };
  const kelly = { "": "Use the risk", 1: "Full", 0.5: "Half", 0.333: "A third", 0.25: "A quarter" };
  const indices = { best: "Win the most", "risk-averse": "Allow for risk" };
  return [
    { name: "kelly", label: "Kelly", value: "", choices: kelly, hint: "In place of the risk" },
    { name: "penetration", label: "Shoe dealt", placeholder: rules.penetration, ...here },
    { name: "other_count", label: "Compare count", value: "", choices: { "": "None", ...setup.systems } },
    { name: "other_table", label: "Compare table", value: "", choices: { "": "None", ...tables } },
    { name: "other_min_bet", label: "Its minimum", ...there },
    { name: "other_max_bet", label: "Its maximum", ...there },
    { name: "other_penetration", label: "Its shoe dealt", ...there },
    { name: "seats", label: "Players", value: "", placeholder: "1", hint: "You included" },
    { name: "rounds_per_hour", label: "Rounds an hour", value: "", placeholder: "100" },
    { name: "hours", label: "Hours in a trip", value: "", placeholder: "20" },
    { name: "top", label: "Plays to learn", value: "", placeholder: "30", hint: "The most valuable first" },
    { name: "indices", label: "Indices", value: "best", choices: indices },
    { name: "without", label: "Leave out", value: "", placeholder: "no play", hint: "Such as: split tens" },
    {
      name: "side_count",
      label: "Side count",
      value: "",
      choices: { "": "None", aces: "Aces" },
      hint: "For bets",
    },
    { name: "hands", label: "Hands", value: "1", choices: { 1: "1", 2: "2", 3: "3" }, hint: "With the edge" },
    { name: "enter_at", label: "Enter at", value: "", placeholder: "any count", hint: "Watch until then" },
    { name: "leave_below", label: "Leave below", value: "", hint: "The same, if empty" },
    {
      name: "walk",
      label: "Walk",
      value: "",
      placeholder: "stay",
      hint: "Rounds to a fresh shoe, on leaving",
    },
    { name: "rounding", label: "Rounding", value: "floor", choices: rounding, hint: "Of the true count" },
    {
      name: "deck_estimate",
      label: "Decks left",
      value: "exact",
      choices: estimates,
      hint: "As you judge them",
    },
  ];
}

/**
 * The compared table's fields are shown only with such a table, and emptied when it is another.
 * @param {HTMLFormElement} form
 */
function followOtherTable(form) {
  const fields = [form.other_min_bet, form.other_max_bet, form.other_penetration];

  function refresh() {
    for (const field of fields) field.parentElement.hidden = !form.other_table.value;
  }

  form.other_table.oninput = () => {
    for (const field of fields) field.value = "";
    refresh();
  };
  refresh();
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 */
export function planPanel(root, visit) {
  const ranking = html("div", { class: "plan-part plan-ranking" });
  const report = html("div", { class: "plan-part" });
  const job = jobRunner("plan", visit.signal, show, () => [visit.rules.values, typedIn(form)]);
  const fields = [
    ...mainFields(visit),
    ...furtherFields(visit).map((field) => ({ ...field, isFurther: true })),
  ];
  const form = typedForm("plan", fields, "Make a plan", (typed) =>
    job.start(() => call("plans/make", { game: visit.game, typed })),
  );
  followOtherTable(form);
  form.addEventListener("input", job.markIfOld);
  const answer = html("div", { class: "plan-answer" }, job.oldNote, ranking, report);
  put(root, html("p", {}, ABOUT), form, job.node, answer);

  /**
   * @param {string} name
   * @param {string} text
   */
  function planWith(name, text) {
    const field = fieldIn(form, name);
    field.value = text;
    field.closest("details")?.setAttribute("open", "");
    form.dispatchEvent(new Event("input"));
    form.requestSubmit();
  }

  /**
   * @param {RankedPlans} ranked
   * @param {boolean} isNew
   */
  function show({ plans, notes, ranking: listing }, isNew) {
    const choosers = plans.map((plan) => button({}, () => choose(plan), plan.name));

    /** @param {ShownPlan} chosen */
    function choose(chosen) {
      for (const [place, plan] of plans.entries()) choosers[place].ariaPressed = String(plan === chosen);
      keptChoice.set(chosen.name);
      put(report, drawPlan(chosen, planWith));
    }

    const title = "The choices, best first";
    const isChoice = plans.length > 1;
    put(
      ranking,
      isChoice && [html("h3", {}, title), drawListing(listing, title)],
      notes.map((note) => html("p", { class: "quiet" }, note)),
      isChoice && html("div", { class: "plan-actions", role: "group", "aria-label": "Show" }, choosers),
    );
    choose(
      plans.find((plan) => !isNew && (plan.name === keptChoice.get() || plan.file === keptPlan.get())) ??
        plans[0],
    );
  }
}
