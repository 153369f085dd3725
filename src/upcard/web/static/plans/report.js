// One plan: its figures, bets, plays and card, and what can be done with it.

import { html, put } from "../shared/dom.js";
import { grouped } from "../shared/text.js";
import { button, download, problem } from "../shared/widgets.js";
import { dealPlan } from "./file.js";
import { keptPlan } from "./kept_plan.js";
import { drawListing } from "./listing.js";
import { drawBankroll, drawBets } from "./plots.js";
import { drawWhatIf } from "./what_if.js";

/** @typedef {(field: string, text: string) => unknown} PlanWith Makes the plan again, with that typed in its form. */

/** @param {ShownPlan} plan */
function drawFigures({ figures }) {
  const drawn = figures.map(({ name, value, meaning }) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, html("b", {}, value), meaning)),
  );
  return html("dl", { class: "plan-figures" }, drawn);
}

/** @param {ShownPlan} plan */
function drawPlays({ plays, howToRead }) {
  const items = plays.map(([hand, play]) => html("li", {}, html("b", {}, hand), " ", html("span", {}, play)));
  return (
    items.length > 0 && [
      html("h3", {}, "Plays to learn, best first"),
      html("ol", { class: "plan-plays" }, items),
      html("p", { class: "quiet" }, howToRead),
    ]
  );
}

/** @param {ShownPlan} plan */
function drawCard({ card }) {
  const drawing = new DOMParser().parseFromString(card, "image/svg+xml").documentElement;
  const label = "The chart, the bets and the plays, on one page";
  return html("div", { class: "plan-card", role: "img", "aria-label": label }, drawing);
}

/** @param {ShownPlan} plan */
function printCard(plan) {
  const sheet = html("div", { id: "sheet-to-print" }, drawCard(plan));
  document.getElementById(sheet.id)?.remove();
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

/**
 * @param {ShownPlan} plan
 * @param {PlanWith} planWith
 */
function drawRemedies({ remedies }, planWith) {
  const items = remedies.map(({ words, label, field, text }) =>
    html(
      "li",
      {},
      html("span", {}, words),
      button({}, () => planWith(field, text), label),
    ),
  );
  return (
    items.length > 0 &&
    html("div", {}, html("h3", {}, "What would work"), html("ul", { class: "plan-remedies" }, items))
  );
}

/**
 * @param {ShownPlan} plan
 * @param {PlanWith} planWith
 */
function drawActions(plan, planWith) {
  const trouble = html("div");
  // An answer that was kept from before there were remedies or sliders still offers this one.
  const needed = !plan.ladder.length && plan.bankrollNeeded;

  async function practise() {
    const refusal = await dealPlan(plan.file);
    put(trouble, refusal && problem(refusal));
  }

  function tryOnTrips() {
    location.hash = "plans?trip=plan";
  }

  const actions = [
    needed &&
      button(
        { class: "primary" },
        () => planWith("bankroll", grouped(needed)),
        `Plan for ${grouped(needed)}`,
      ),
    button({ class: plan.isSound && "primary" }, practise, "Practise this plan"),
    button({}, () => printCard(plan), "Print the card"),
    button({}, () => download("plan.toml", plan.file), "Save the plan"),
    button({}, tryOnTrips, "Try it on trips"),
  ];
  return html("div", {}, html("div", { class: "plan-actions" }, actions), trouble);
}

/**
 * @param {ShownPlan} plan
 * @param {PlanWith} planWith
 */
function drawOutcome(plan, planWith) {
  return [
    html("div", {}, html("h3", {}, plan.heading), html("p", { class: "quiet" }, plan.table)),
    html("p", { class: `plan-verdict ${plan.isSound ? "sound" : "problem"}` }, plan.verdict),
    drawRemedies(plan, planWith),
    drawActions(plan, planWith),
    drawFigures(plan),
    plan.caveats.map((text) => html("p", { class: "quiet" }, text)),
  ];
}

/** @param {ShownPlan} plan */
function drawMethod(plan) {
  const bets = [
    html("h3", {}, "Bets"),
    drawListing(plan.bets, "Bets"),
    html("p", {}, plan.howToCount.join(" ")),
  ];
  return [
    html("div", { class: "plan-part" }, bets, drawPlays(plan)),
    html("div", { class: "plan-part" }, html("h3", {}, "The card"), drawCard(plan)),
  ];
}

/**
 * The plan on show is the one made, or what the sliders have made of it.
 * @param {ShownPlan} answer One that an older release left in this browser lacks the later fields.
 * @param {PlanWith} planWith
 */
export function drawPlan(answer, planWith) {
  const { ladder = [], remedies = [], caveats = [] } = answer;
  const made = { ...answer, ladder, remedies, caveats };
  const [outcome, method] = [html("div", { class: "plan-part" }), html("div", { class: "plan-pair" })];

  /** @param {ShownPlan | null} plan Null while the sliders have left it behind. */
  function show(plan) {
    for (const part of [outcome, method]) part.inert = !plan;
    if (!plan) return;
    keptPlan.set(plan.file);
    put(outcome, drawOutcome(plan, planWith));
    put(method, drawMethod(plan));
  }

  show(made);
  const middle = made.whatIf
    ? drawWhatIf(made, made.whatIf, show)
    : html("div", { class: "plan-pair" }, drawBankroll(made), drawBets(made));
  return [outcome, middle, method];
}
