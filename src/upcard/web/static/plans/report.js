// One plan: its figures, bets, plays and card, and what can be done with it.

import { html, put } from "../shared/dom.js";
import { grouped } from "../shared/text.js";
import { button, download, listing, problem } from "../shared/widgets.js";
import { dealPlan } from "./file.js";
import { drawBankroll, drawBets } from "./plots.js";

/**
 * @param {Listing} listing
 * @param {string} label
 */
export function drawListing({ headings, rows }, label) {
  const cells = rows.map((row) => row.map((text) => html("td", {}, text)));
  const lines = cells.map((line) => html("tr", {}, line));
  const scrolling = { class: "plan-listing", role: "group", "aria-label": label, tabindex: 0 };
  return html("div", scrolling, listing(headings, lines));
}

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
 * @param {(bankroll: number) => unknown} planWith
 */
function drawActions(plan, planWith) {
  const trouble = html("div");
  const needed = plan.bankrollNeeded;

  async function practise() {
    const refusal = await dealPlan(plan.file);
    put(trouble, refusal && problem(refusal));
  }

  function tryOnTrips() {
    location.hash = "plans?trip=plan";
  }

  const actions = [
    needed && button({ class: "primary" }, () => planWith(needed), `Plan for ${grouped(needed)}`),
    button({ class: plan.isSound && "primary" }, practise, "Practise this plan"),
    button({}, () => printCard(plan), "Print the card"),
    button({}, () => download("plan.toml", plan.file), "Save the plan"),
    button({}, tryOnTrips, "Try it on trips"),
  ];
  return html("div", {}, html("div", { class: "plan-actions" }, actions), trouble);
}

/**
 * @param {ShownPlan} plan
 * @param {(bankroll: number) => unknown} planWith Makes the plan again, for another bankroll.
 */
export function drawPlan(plan, planWith) {
  const bets = [
    html("h3", {}, "Bets"),
    drawListing(plan.bets, "Bets"),
    html("p", {}, plan.howToCount.join(" ")),
  ];
  return [
    html("div", {}, html("h3", {}, plan.heading), html("p", { class: "quiet" }, plan.table)),
    html("p", { class: `plan-verdict ${plan.isSound ? "sound" : "problem"}` }, plan.verdict),
    drawActions(plan, planWith),
    drawFigures(plan),
    html("div", { class: "plan-pair" }, drawBankroll(plan), drawBets(plan)),
    html(
      "div",
      { class: "plan-pair" },
      html("div", { class: "plan-part" }, bets, drawPlays(plan)),
      html("div", { class: "plan-part" }, html("h3", {}, "The card"), drawCard(plan)),
    ),
  ];
}
