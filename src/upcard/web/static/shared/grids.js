// Hands down the side and upcards along the top: the chart, and the drill's heat map.

import { html } from "./dom.js";

/** @param {Grid["rows"][number]} row */
function drawRow({ label, cells }) {
  const drawn = cells.map(({ text, kind, words }) =>
    html("td", { class: `cell-${kind}`, title: words, "aria-label": words }, text),
  );
  return html("tr", {}, html("th", { scope: "row" }, label), drawn);
}

/** @param {Grid} grid */
function drawGrid({ heading, title, upcards, rows }) {
  const headings = [heading, ...upcards].map((text) => html("th", { scope: "col" }, text));
  const label = `${title && `${title}. `}${heading}, against each upcard`;
  return html("table", { class: "grid", "aria-label": label }, html("tr", {}, headings), rows.map(drawRow));
}

/** @param {Grid[]} grids The ordinary three have no title. Those that a table's rules add come under theirs. */
export function drawGrids(grids) {
  const parts = [...new Set(grids.map(({ title }) => title))].map((title) => [
    title && html("h3", {}, title),
    html(
      "div",
      { class: title ? "grids further" : "grids" },
      grids.filter((grid) => grid.title === title).map(drawGrid),
    ),
  ]);
  return html(
    "div",
    { class: "chart", role: "group", "aria-label": "By hand and upcard", tabindex: 0 },
    parts,
  );
}

/** @param {GridCell[]} cells */
export function drawLegend(cells) {
  const entries = cells.map(({ kind, text, words }) =>
    html("li", {}, html("b", { class: `cell-${kind}` }, text), words),
  );
  return html("ul", { class: "legend" }, entries);
}
