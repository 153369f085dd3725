// A plan's two pictures: where the bankroll goes, and the bets beside the edge.

import { drawArea, drawBars, drawLine, drawPlot, drawStart } from "../shared/plot.js";
import { grouped, signedPercent } from "../shared/text.js";

const STEPS = Array.from({ length: 61 }, (_, step) => (step / 60) ** 2);
const HOURS_WITH_NO_WIN = 500;
const MOST_LABELS = 9;

/** @param {number} top */
const marksUpTo = (top) => [top, top / 2, 0].map(grouped);

/** @param {number} value Gives a number at least as great, whose half is round too. */
function roundAbove(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(power * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((first) => first * power >= value) ?? 10));
}

/** @param {ShownPlan} plan */
export function drawBankroll({ bankroll, winPerHour, swingPerHour, hoursToSkill }) {
  // By four times the hours to skill, even the unlucky edge of the wide band is back where it began.
  const hours = hoursToSkill ? roundAbove(4 * hoursToSkill) : HOURS_WITH_NO_WIN;
  const after = (/** @type {number} */ share, /** @type {number} */ swings) =>
    Math.max(0, bankroll + winPerHour * share * hours + swings * swingPerHour * Math.sqrt(share * hours));
  const top = roundAbove(Math.max(...STEPS.map((share) => after(share, 2))));
  /** @type {(swings: number) => import("../shared/plot.js").Spot[]} */
  const line = (swings) => STEPS.map((share) => [100 * share, 100 - (100 * after(share, swings)) / top]);
  const caption =
    "Your bankroll. The line is the average; two players in three are in the inner band, and 19 in 20 in the outer.";
  return drawPlot(
    { caption, up: marksUpTo(top), across: ["0", grouped(hours / 2), `${grouped(hours)} hours`] },
    [2, 1].map((swings) => drawArea([...line(swings), ...line(-swings).reverse()])),
    drawStart(100 - (100 * bankroll) / top),
    drawLine(line(0)),
  );
}

/** @param {ShownPlan} plan */
export function drawBets({ counts, bets }) {
  const top = roundAbove(Math.max(1, ...counts.map(({ bet }) => bet)));
  const bars = counts.map(({ count, bet, edge, frequency }) => ({
    share: bet / top,
    words: `At ${count}: bet ${grouped(bet)}, edge ${signedPercent(edge, 1)}, ${(100 * frequency).toFixed(1)}% of rounds`,
    isHollow: edge <= 0,
  }));
  const every = Math.ceil(counts.length / MOST_LABELS);
  const across = counts.map(({ count }) => (Number(count) % every ? "" : count));
  const caption = `Your bet at each ${bets.headings[0].toLowerCase()}. The bar is solid where the edge is yours.`;
  return drawPlot({ caption, up: marksUpTo(top), across, underBars: true }, drawBars(bars));
}

/** @param {ShownPlan} plan */
export function drawLadder({ ladder }) {
  const top = roundAbove(Math.max(1, ...ladder.map(({ winPerHour }) => winPerHour)));
  const widest = roundAbove(Math.max(1, ...ladder.map(({ riskOfRuin }) => 100 * riskOfRuin)));
  /** @type {(rung: ShownRung) => import("../shared/plot.js").Spot} */
  const spot = ({ winPerHour, riskOfRuin }) => [
    (1e4 * riskOfRuin) / widest,
    100 - (100 * Math.max(0, winPerHour)) / top,
  ];
  const caption = "The win an hour against the risk, for each of these ramps. The dot is the one in use.";
  return drawPlot(
    { caption, up: marksUpTo(top), across: ["0", `${widest / 2}%`, `${widest}% risk`] },
    drawLine(ladder.map(spot)),
    drawLine(ladder.filter(({ ask }) => !ask).map(spot), "dot"),
  );
}
