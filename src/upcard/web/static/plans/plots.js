// A plan's two pictures: where the bankroll goes, and the bets beside the edge.

import { html, svg } from "../shared/dom.js";
import { grouped, signedPercent } from "../shared/text.js";

/** @import { Children } from "../shared/dom.js" */

const STEPS = Array.from({ length: 61 }, (_, step) => (step / 60) ** 2);
const HOURS_WITH_NO_WIN = 500;
const MOST_LABELS = 9;

/**
 * @param {string} caption
 * @param {number} top The value at the top of the plot. The bottom is 0.
 * @param {HTMLElement} across
 * @param {Children} shapes In a box 100 by 100.
 */
function drawPlot(caption, top, across, ...shapes) {
  const marks = [top, top / 2, 0].map((value) => html("span", {}, grouped(value)));
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  return html(
    "figure",
    { class: "plan-plot" },
    html("div", { class: "up", "aria-hidden": "true" }, marks),
    svg(
      "svg",
      { ...box, "aria-hidden": "true" },
      svg("path", { class: "rule", d: "M0 0H100M0 50H100M0 100H100" }),
      shapes,
    ),
    across,
    html("figcaption", { class: "quiet" }, caption),
  );
}

/**
 * @param {"ends" | "bars"} kind
 * @param {string[]} labels
 */
function drawAcross(kind, labels) {
  const marks = labels.map((text) => html("span", {}, text));
  return html("div", { class: `across ${kind}`, "aria-hidden": "true" }, marks);
}

/** @param {number} value Gives a number at least as great, whose half is round too. */
function roundAbove(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(power * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((first) => first * power >= value) ?? 10));
}

/** @param {GamePlan} plan */
export function drawBankroll({ bankroll, winPerHour, swingPerHour, hoursToSkill }) {
  // By four times the hours to skill, even the unlucky edge of the wide band is back where it began.
  const hours = hoursToSkill ? roundAbove(4 * hoursToSkill) : HOURS_WITH_NO_WIN;
  const after = (/** @type {number} */ share, /** @type {number} */ swings) =>
    Math.max(0, bankroll + winPerHour * share * hours + swings * swingPerHour * Math.sqrt(share * hours));
  const top = roundAbove(Math.max(...STEPS.map((share) => after(share, 2))));
  const line = (/** @type {number} */ swings) =>
    STEPS.map((share) => `${100 * share},${100 - (100 * after(share, swings)) / top}`);
  const band = (/** @type {number} */ swings) =>
    svg("polygon", { points: [...line(swings), ...line(-swings).reverse()].join(" ") });
  return drawPlot(
    "Your bankroll. The line is the average; two players in three are in the inner band, and 19 in 20 in the outer.",
    top,
    drawAcross("ends", ["0", grouped(hours / 2), `${grouped(hours)} hours`]),
    band(2),
    band(1),
    svg("path", { class: "start", d: `M0 ${100 - (100 * bankroll) / top}H100` }),
    svg("path", { class: "average", d: `M${line(0).join("L")}` }),
  );
}

/** @param {GamePlan} plan */
export function drawBets({ counts, bets }) {
  const top = roundAbove(Math.max(1, ...counts.map(({ bet }) => bet)));
  const width = 100 / counts.length;
  const bars = counts.map(({ count, bet, edge, frequency }, place) => {
    const height = (100 * bet) / top;
    const shape = { x: (place + 0.1) * width, y: 100 - height, width: 0.8 * width, height };
    const words = `At ${count}: bet ${grouped(bet)}, edge ${signedPercent(edge, 1)}, ${(100 * frequency).toFixed(1)}% of rounds`;
    return svg("rect", { class: edge > 0 ? "yours" : "theirs", ...shape }, svg("title", {}, words));
  });
  const every = Math.ceil(counts.length / MOST_LABELS);
  const labels = counts.map(({ count }) => (Number(count) % every ? "" : count));
  const caption = `Your bet at each ${bets.headings[0].toLowerCase()}. The bar is solid where the edge is yours.`;
  return drawPlot(caption, top, drawAcross("bars", labels), bars);
}
