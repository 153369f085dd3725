// A table of a plan's figures, which scrolls sideways where it must.

import { html } from "../shared/dom.js";
import { listing } from "../shared/widgets.js";

/**
 * @param {{ headings: string[], rows: import("../shared/dom.js").Child[][] }} table
 * @param {string} label
 */
export function drawListing({ headings, rows }, label) {
  const cells = rows.map((row) => row.map((text) => html("td", {}, text)));
  const lines = cells.map((line) => html("tr", {}, line));
  const scrolling = { class: "plan-listing", role: "group", "aria-label": label, tabindex: 0 };
  return html("div", scrolling, listing(headings, lines));
}
