// Every plot on the page: a box 100 by 100 with its origin at the top left, marks up its side and along its foot.

import { html, svg } from "./dom.js";

/** @import { Children } from "./dom.js" */
/** @typedef {[x: number, y: number]} Spot */

/**
 * @param {object} plot
 * @param {string} plot.caption
 * @param {string[]} plot.up The marks, from the top down.
 * @param {string[]} [plot.across] Spread from end to end, unless `underBars`.
 * @param {boolean} [plot.underBars]
 * @param {string} [plot.label] For screen readers. With none, the figures are given elsewhere.
 * @param {Children} shapes
 */
export function drawPlot({ caption, up, across, underBars, label }, ...shapes) {
  const marks = (/** @type {string[]} */ texts) => texts.map((text) => html("span", {}, text));
  const rules = up.map((_, place) => `M0 ${(100 * place) / (up.length - 1)}H100`).join("");
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", ...spoken };
  return html(
    "figure",
    { class: "plot" },
    html("div", { class: "up", "aria-hidden": "true" }, marks(up)),
    svg("svg", box, svg("path", { class: "rule", d: rules }), shapes),
    across &&
      html(
        "div",
        { class: `across ${underBars ? "under-bars" : "ends"}`, "aria-hidden": "true" },
        marks(across),
      ),
    html("figcaption", { class: "quiet" }, caption),
  );
}

/**
 * @param {{ share: number, words: string, isHollow?: boolean }[]} bars `share` is of the plot's height.
 * @param {number} [places] Room is left for this many.
 */
export function drawBars(bars, places = bars.length) {
  const width = 100 / places;
  return bars.map(({ share, words, isHollow }, place) => {
    const box = { x: (place + 0.1) * width, y: 100 - 100 * share, width: 0.8 * width, height: 100 * share };
    return svg("rect", { class: isHollow && "hollow", ...box }, svg("title", {}, words));
  });
}

/**
 * @param {Spot[]} spots
 * @param {"line" | "dot"} [look]
 */
export function drawLine(spots, look = "line") {
  return svg("path", { class: look, d: `M${spots.join("L")}h0` });
}

/** @param {Spot[]} outline */
export function drawArea(outline) {
  return svg("polygon", { points: outline.join(" ") });
}

/** @param {number} y A dashed line across the plot, for where things began. */
export function drawStart(y) {
  return svg("path", { class: "start", d: `M0 ${y}H100` });
}
