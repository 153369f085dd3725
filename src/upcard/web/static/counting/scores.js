// A learner's scores in a counting drill, from the first set to the latest.

import { html } from "../shared/dom.js";
import { drawBars, drawPlot } from "../shared/plot.js";

// So that the first few scores are bars, and not walls.
const FEWEST_PLACES = 12;

/** @param {Series} series */
function drawSeries({ title, top, heights, words }) {
  const bars = heights.map((height, place) => ({ share: Math.max(0.02, height), words: words[place] }));
  const label = `${title}. First, ${words[0]}. Latest, ${words.at(-1)}.`;
  return drawPlot(
    { caption: title, up: [top, "0"], label },
    drawBars(bars, Math.max(FEWEST_PLACES, bars.length)),
  );
}

/** @param {CountState} state */
export function drawScores({ plot, record }) {
  const days =
    plot && html("p", { class: "quiet days" }, [...new Set([plot.firstDay, plot.lastDay])].join(" to "));
  return [html("p", {}, record), plot?.series.map(drawSeries), days];
}
