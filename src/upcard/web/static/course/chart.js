// The strategy chart and the edge for the chosen rules.

import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { drawGrids, drawLegend } from "../shared/grids.js";
import { signedPercent } from "../shared/text.js";
import { button, figure, houseRules, LOADING, problem } from "../shared/widgets.js";

const HOW_TO_READ =
  "Find your hand on the left and the dealer's upcard along the top. Values are exact, off the top of the shoe.";

/**
 * @param {HTMLElement} body
 * @param {TableChoice} game
 */
export async function showChart(body, game) {
  put(body, html("p", { class: "quiet" }, LOADING));
  const chart = await call("course/chart", { game });
  if ("error" in chart) {
    const again = button({ class: "primary" }, () => showChart(body, game), "Try again");
    put(body, problem(chart.error), html("p", {}, again));
    return;
  }
  const figures = [
    figure(signedPercent(chart.basicEv, 3), "of your bet a round, by this chart"),
    figure(signedPercent(chart.ev, 3), "with best play by the cards held"),
  ];
  put(
    body,
    html("div", { class: "figures" }, figures),
    html("p", { class: "quiet" }, HOW_TO_READ),
    drawLegend(Object.entries(chart.legend).map(([text, words]) => ({ kind: text[0], text, words }))),
    drawGrids(chart.grids),
    chart.notes.map((note) => html("p", { class: "quiet" }, note)),
  );
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function strategyPage(root, { game, rules }) {
  const body = html("div", { class: "best-chart" });
  const heading = html("h2", {}, `${rules.title}: the best chart`);
  put(root, html("section", { class: "panel" }, heading, houseRules(rules), body));
  showChart(body, game);
  return {};
}
