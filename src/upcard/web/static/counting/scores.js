// A learner's scores in a counting drill, from the first set to the latest.

import { html, svg } from "../shared/dom.js";

// So that the first few scores are bars, and not walls.
const FEWEST_PLACES = 12;

/** @param {ScoreSeries} series */
function drawSeries({ title, top, heights, words }) {
  const bars = heights.map((share, place) => {
    const height = Math.max(2, 100 * share);
    const box = { x: place + 0.1, y: 100 - height, width: 0.8, height };
    return svg("rect", box, svg("title", {}, words[place]));
  });
  const frame = {
    viewBox: `0 0 ${Math.max(FEWEST_PLACES, bars.length)} 100`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `${title}. First, ${words[0]}. Latest, ${words.at(-1)}.`,
  };
  return html(
    "figure",
    { class: "plot" },
    html("figcaption", {}, title),
    html("div", { class: "axis" }, html("span", {}, top), html("span", {}, "0")),
    svg("svg", frame, bars),
  );
}

/** @param {CountState} state */
export function drawScores({ plot, record }) {
  const days = plot && html("p", { class: "quiet days" }, [...new Set(plot.days)].join(" to "));
  return [html("p", {}, record), plot?.series.map(drawSeries), days];
}
