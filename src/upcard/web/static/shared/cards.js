// Playing cards and chips, drawn as shapes so that they are crisp at any size.

import { html, svg } from "./dom.js";

/** @type {Record<string, [name: string, outline: string]>} Drawn about the origin, 20 units across. */
const SUITS = {
  s: [
    "spades",
    "M0-10C3-5 10-2 10 3C10 7.5 4 8.5 1.3 4.8C1.5 8 2.5 9.5 4 10.5H-4C-2.5 9.5-1.5 8-1.3 4.8C-4 8.5-10 7.5-10 3C-10-2-3-5 0-10Z",
  ],
  h: ["hearts", "M0 10C-3 5-10 1-10-4.5C-10-10.5-2-11.5 0-5.5C2-11.5 10-10.5 10-4.5C10 1 3 5 0 10Z"],
  d: ["diamonds", "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z"],
  c: [
    "clubs",
    "M-2.8-1.8A4.8 4.8 0 1 1 2.8-1.8A4.8 4.8 0 1 1 1.3 4.6Q1.5 9 4 10.5H-4Q-1.5 9-1.3 4.6A4.8 4.8 0 1 1-2.8-1.8Z",
  ],
};
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
// Heights of the pips, from 0 to 1: those in the two side columns, then those down the middle.
/** @type {Record<string, [number[], number[]]>} */
const PIPS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};
/** @type {Record<string, string>} */
const HATS = {
  J: "M36 58Q36 41 52 42L66 33Q65 42 60 46Q64 51 64 58Z",
  Q: "M36 58L33 44Q40 52 42 40Q47 49 50 36Q53 49 58 40Q60 52 67 44L64 58Z",
  K: "M36 58L34 39L43 48L48 40V37H45V34H48V31H52V34H55V37H52V40L57 48L66 39L64 58Z",
};
const CHIP_VALUES = [1_000_000, 500_000, 100_000, 25_000, 5_000, 1_000, 500, 100, 25, 5, 1];
const TALLEST_STACK = 7;

/** @type {(suit: string, x: number, y: number, scale: number, turned?: boolean) => SVGElement} */
const pip = (suit, x, y, scale, turned = false) =>
  svg("path", {
    d: SUITS[suit][1],
    transform: `translate(${x} ${y}) scale(${scale}) rotate(${turned ? 180 : 0})`,
  });

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 2.1);
  if (HATS[rank]) {
    return [
      svg("rect", { class: "court", x: 29, y: 24, width: 42, height: 92, rx: 4 }),
      svg("path", { class: "gold", d: HATS[rank] }),
      svg("rect", { x: 36, y: 60, width: 28, height: 4, rx: 1 }),
      pip(suit, 50, 89, 1.5),
    ];
  }
  const [sides, centre] = PIPS[rank];
  const scale = sides.length > 3 ? 0.7 : 0.85; // Or the middle pips would run into those beside them.
  /** @type {(x: number, heights: number[]) => SVGElement[]} */
  const column = (x, heights) => heights.map((height) => pip(suit, x, 32 + 76 * height, scale, height > 0.5));
  return [column(37, sides), column(63, sides), column(50, centre)];
}

/**
 * @param {string} colour
 * @param {string} name
 * @param {import("./dom.js").Children} drawing
 */
function pasteboard(colour, name, ...drawing) {
  const blank = svg("rect", { class: "blank", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 });
  const attributes = { viewBox: "0 0 100 140", role: "img", class: `card ${colour}`, "aria-label": name };
  return svg("svg", attributes, blank, drawing);
}

function faceDown() {
  let weave = "";
  for (let place = 0; place < 24; place++) {
    weave += `M${23 + (place % 4) * 18} ${16 + Math.floor(place / 4) * 18}l9 9l-9 9l-9-9z`;
  }
  const ground = svg("rect", { x: 7, y: 7, width: 86, height: 126, rx: 4 });
  return pasteboard("back", "face-down card", ground, svg("path", { class: "weave", d: weave }));
}

/** @param {string | null} code Such as "Qh", or null for a card face down. */
export function card(code) {
  if (!code) return faceDown();
  const [rank, suit] = code;
  const squeezed = rank === "T" ? { textLength: 24, lengthAdjust: "spacingAndGlyphs" } : {};
  const corners = [0, 180].map((angle) => {
    const index = svg("text", { x: 15, y: 27, ...squeezed }, rank === "T" ? "10" : rank);
    return svg("g", { transform: `rotate(${angle} 50 70)` }, index, pip(suit, 15, 41, 0.8));
  });
  const name = `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit][0]}`;
  return pasteboard("hd".includes(suit) ? "red" : "black", name, corners, middle(rank, suit));
}

/** @param {number} amount The stack makes this up, largest chips at the bottom. */
export function chipStack(amount) {
  const chips = [];
  let left = amount;
  for (const value of CHIP_VALUES) {
    for (; left >= value && chips.length < TALLEST_STACK; left -= value) {
      chips.push(html("i", { class: `chip-${value}` }));
    }
  }
  return html("span", { class: "stack", "aria-hidden": "true" }, chips);
}

/** @param {number} value From a thousand up it is shortened to fit, as 5K. */
export function chipFace(value) {
  return value.toLocaleString("en", { notation: "compact" });
}

/** The house's marker for a stake that it has put up. */
export function freeToken() {
  return html("span", { class: "free-token", "aria-hidden": "true" }, "Free");
}
