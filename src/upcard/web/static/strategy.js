// The strategy chart and the edge for the chosen rules.

import { call } from "./api.js";
import { html, put, signed } from "./dom.js";

export const LOADING = "Working it out. The first time takes a few seconds.";

export function grids(tables) {
  return html(
    "div",
    { class: "grids" },
    tables.map(({ heading, upcards, rows }) =>
      html(
        "table",
        { class: "grid", "aria-label": `${heading}, against each upcard` },
        html(
          "tr",
          {},
          [heading, ...upcards].map((text) => html("th", { scope: "col" }, text)),
        ),
        rows.map(({ label, cells }) =>
          html(
            "tr",
            {},
            html("th", { scope: "row" }, label),
            cells.map(({ text, kind, words }) =>
              html("td", { class: `cell-${kind}`, title: words, "aria-label": words }, text),
            ),
          ),
        ),
      ),
    ),
  );
}

/** Each entry is a cell's kind, its text, and what that means. */
export const legend = (entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.map(([kind, text, words]) => html("li", {}, html("b", { class: `cell-${kind}` }, text), words)),
  );

export const figure = (value, caption) => html("p", { class: "figure" }, html("b", {}, value), caption);

export function strategyPage(root, { game, rules }) {
  const body = html("div", {}, html("p", { class: "quiet" }, LOADING));
  put(
    root,
    html(
      "section",
      { class: "panel" },
      html("h2", {}, `${rules.title}: the best chart`),
      html("p", { class: "quiet" }, rules.line.join(" · ")),
      body,
    ),
  );

  call("chart", game).then((chart) => {
    if (chart.error) return put(body, html("p", { class: "problem" }, chart.error));
    put(
      body,
      html(
        "div",
        { class: "figures" },
        figure(`${signed(100 * chart.basicEv, 3)}%`, "of your bet a round, by this chart"),
        figure(`${signed(100 * chart.ev, 3)}%`, "with best play by the cards held"),
      ),
      html(
        "p",
        { class: "quiet" },
        "Find your hand on the left and the dealer's upcard along the top. Values are exact, off the top of the shoe.",
      ),
      grids(chart.grids),
      legend(Object.entries(chart.legend).map(([code, words]) => [code[0], code, words])),
    );
  });
  return {};
}
