// A plan's sliders and typed bets. Each change is fitted to the shoes already dealt, so the answer comes at once.

import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { signed } from "../shared/text.js";
import { button } from "../shared/widgets.js";
import { drawListing } from "./listing.js";
import { drawBankroll, drawBets, drawLadder } from "./plots.js";

/**
 * What has been changed, for the plan whose file is `of`. `moved` has sliders' values by name, and `bets` by count.
 * @typedef {{ of: string, moved: Record<string, string>, bets: Record<string, string> }} Changes
 */

// The card and the file take longer, so they wait until the sliders have been still this long.
const SETTLE_MS = 400;
const TYPING = "Type over any bet to price it, or 0 to sit out. A slider fits the bets again.";
const kept = stored("plan-what-if", /** @type {Changes} */ ({ of: "", moved: {}, bets: {} }));

/**
 * @param {Slider} slider
 * @param {(text: string) => void} move
 */
function makeSlider({ name, label, stops, at }, move) {
  const id = `what-if-${name}`;
  const range = html("input", { id, type: "range", min: 0, max: stops.length - 1 });
  const value = html("b", { "aria-hidden": "true" });
  range.oninput = () => move(stops[range.valueAsNumber]);
  return {
    node: html("div", { class: "plan-slider" }, html("label", { for: id }, label), value, range),

    /** @param {string} text A risk from the ladder may lie between two stops. */
    set(text = stops[at]) {
      const next = stops.findIndex((stop) => Number.parseFloat(stop) >= Number.parseFloat(text));
      range.valueAsNumber = stops.includes(text) ? stops.indexOf(text) : next;
      range.ariaValueText = text;
      put(value, text);
    },
  };
}

/**
 * @param {ShownPlan} plan
 * @param {(risk: string) => void} choose
 */
function drawRungs({ ladder, ladderHeadings }, choose) {
  const rows = ladder.map(({ cells: [bets, ...figures], ask }) => [
    html("span", { class: "plan-ramp" }, bets),
    ...figures,
    ask ? button({ "aria-label": `Use ${bets}` }, () => choose(ask), "Use") : html("b", {}, "Now"),
  ]);
  return drawListing({ headings: [...ladderHeadings, "Choice"], rows }, "More risk, or less");
}

/**
 * @param {ShownPlan} made
 * @param {WhatIf} whatIf
 * @param {(plan: ShownPlan | null) => void} settle Gets null when a change begins, and then the whole new plan.
 */
export function drawWhatIf(made, { sliders, tallies }, settle) {
  /** @type {Changes} */
  let changes = kept.get().of === made.file ? kept.get() : { of: made.file, moved: {}, bets: {} };
  let [isAsking, timer] = [false, 0];
  const controls = sliders.map((slider) => makeSlider(slider, (text) => move(slider.name, text)));
  const summary = html("p", { class: "plan-summary", role: "status" });
  const bets = html("div", { class: "plan-typed-bets", role: "group", "aria-label": "Bets to type over" });
  const [plots, ladder] = [html("div", { class: "plan-pair" }), html("div", { class: "plan-pair" })];
  const reset = button({}, () => change({}, {}), "Back to the plan as made");
  const root = html(
    "section",
    { class: "plan-part plan-what-if", "aria-label": "What if" },
    html("div", { class: "title-line" }, html("h3", {}, "What if?"), reset),
    html(
      "div",
      { class: "plan-pair" },
      html(
        "div",
        { class: "plan-sliders" },
        controls.map(({ node }) => node),
      ),
      html("div", { class: "plan-part" }, summary, bets, html("p", { class: "quiet" }, TYPING)),
    ),
    plots,
    ladder,
  );

  /** @type {(name: string, text: string) => void} */
  const move = (name, text) => change({ ...changes.moved, [name]: text }, {});
  const isTyped = () => Object.keys(changes.bets).length > 0;

  function typeOver() {
    const fields = [...bets.querySelectorAll("input")];
    change(changes.moved, Object.fromEntries(fields.map(({ name, value }) => [name, value])));
  }

  /**
   * @param {Changes["moved"]} moved
   * @param {Changes["bets"]} typed
   */
  function change(moved, typed) {
    changes = { of: made.file, moved, bets: typed };
    kept.set(changes);
    clearTimeout(timer);
    for (const [place, { name }] of sliders.entries()) controls[place].set(moved[name]);
    reset.disabled =
      !isTyped() && sliders.every(({ name, stops, at }) => (moved[name] ?? stops[at]) === stops[at]);
    settle(reset.disabled ? made : null);
    if (reset.disabled) draw(made);
    else ask(false);
  }

  /** @param {boolean} isWhole */
  function refit(isWhole) {
    const { penetration, ...typed } = Object.fromEntries(
      sliders.map(({ name, stops, at }) => [name, changes.moved[name] ?? stops[at]]),
    );
    const tally = tallies[sliders[0].stops.indexOf(penetration)];
    return call("plans/refit", { file: made.file, tally, typed, bets: changes.bets, isWhole });
  }

  /** @param {boolean} isWhole One request is out at a time, and the next is for wherever the sliders are by then. */
  async function ask(isWhole) {
    if (isAsking) return;
    const asked = changes;
    isAsking = true;
    const plan = await refit(isWhole);
    isAsking = false;
    if (reset.disabled || !root.isConnected) return;
    if ("error" in plan) say(plan.error, false);
    else draw(plan);
    if (asked !== changes) ask(false);
    else if ("error" in plan) return;
    else if (isWhole) settleInPlace(plan);
    else timer = setTimeout(() => ask(true), SETTLE_MS);
  }

  /** @param {ShownPlan} plan What is above may change its height, and must not move a slider from under a finger. */
  function settleInPlace(plan) {
    const { top } = root.getBoundingClientRect();
    settle(plan);
    root.closest("main")?.scrollBy(0, root.getBoundingClientRect().top - top);
  }

  /** @type {(words: string, isSound: boolean) => void} */
  function say(words, isSound) {
    put(summary, words.replaceAll(" ± ", "\u00a0±\u00a0"));
    summary.classList.toggle("problem", !isSound);
  }

  /** @param {ShownPlan} plan */
  function draw(plan) {
    say(plan.summary, plan.isSound);
    put(plots, drawBets(plan), drawBankroll(plan));
    const rungs = [html("h3", {}, "More risk, or less"), drawRungs(plan, (risk) => move("risk", risk))];
    put(ladder, plan.ladder.length > 1 && [html("div", { class: "plan-part" }, rungs), drawLadder(plan)]);
    if (!isTyped()) drawTypedBets(plan.typedBets);
  }

  /** @param {TypedBet[]} listed */
  function drawTypedBets(listed) {
    const fields = listed.map(({ count, label, bet }) => {
      const shape = { inputmode: "numeric", autocomplete: "off", maxlength: 15, oninput: typeOver };
      const field = html("input", { name: count, value: bet, "aria-label": `Bet at ${label}`, ...shape });
      field.onfocus = () => field.select();
      return html("label", {}, label, field);
    });
    put(bets, fields);
  }

  draw(made);
  if (isTyped()) {
    const typed = Object.entries(changes.bets).map(([count, bet]) => ({
      count: Number(count),
      label: signed(Number(count)),
      bet,
    }));
    drawTypedBets(typed.sort((one, other) => one.count - other.count));
  }
  change(changes.moved, changes.bets);
  // The first request loads what the rest need, so it is made before anyone waits for it.
  if (reset.disabled) refit(false);
  return root;
}
