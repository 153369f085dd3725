// The discard tray, seen from the side: a pile of card edges in a clear stand, with a mark for each deck.

import { svg } from "../shared/dom.js";

const DECK_SIZE = 52;
const [LEFT, WIDTH, FLOOR, ROOM] = [7, 46, 90, 84];
// A line for every card would blur into grey.
const EDGE_SPACING = 1.75;

/**
 * Its height is set by CSS, as `.tray`.
 * @param {number} cards How many lie in it.
 * @param {number} capacity The whole shoe.
 * @param {string} [words] For screen readers.
 */
export function drawTray(cards, capacity, words = "The discard tray") {
  const height = (ROOM * cards) / capacity;
  let edges = "";
  for (let above = EDGE_SPACING; above < height; above += EDGE_SPACING) {
    edges += `M${LEFT} ${FLOOR - above}h${WIDTH}`;
  }
  let marks = "";
  for (let held = DECK_SIZE; held <= capacity; held += DECK_SIZE) {
    const level = FLOOR - (ROOM * held) / capacity;
    marks += `M0 ${level}h${LEFT}m${WIDTH} 0h${LEFT}`;
  }
  return svg(
    "svg",
    { class: "tray", viewBox: "0 0 60 96", role: "img", "aria-label": words },
    svg("path", { class: "stand", d: `M4 2V${FLOOR}H56V2` }),
    svg("rect", { class: "pile", x: LEFT, y: FLOOR - height, width: WIDTH, height }),
    svg("path", { class: "edges", d: edges }),
    cards > 0 && svg("path", { class: "top-card", d: `M${LEFT} ${FLOOR - height + 0.4}h${WIDTH}` }),
    svg("path", { class: "marks", d: marks }),
    svg("rect", { class: "base", x: 0, y: FLOOR, width: 60, height: 5, rx: 1.5 }),
  );
}
