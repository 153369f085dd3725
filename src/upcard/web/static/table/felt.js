// Draws a view of the table. Cards and chips keep their elements, so each animates once, as it arrives.

import { card, chipStack, freeToken } from "../shared/cards.js";
import { html, prefersStill, put } from "../shared/dom.js";
import { grouped, signed } from "../shared/text.js";
import { fitCards } from "./fit.js";
import { drawTray } from "./tray.js";

/** @typedef {{ frames: Keyframe[], duration: number }} Entrance */
/** @typedef {(key: string, make: () => Element, entrance: Entrance) => Element} Piece */
/** @typedef {ReturnType<typeof import("./slip.js").makeBetSlip>} Slip */

const FROM_SHOE = { transform: "translate(28vw, -32vh) rotate(35deg)", opacity: 0 };
const AT_DEALER = { transform: "translateY(-28vh)", opacity: 0 };
/** @type {Record<string, Entrance>} */
const ENTRANCES = {
  dealt: { frames: [FROM_SHOE, { opacity: 1, offset: 0.3 }, {}], duration: 260 },
  turned: { frames: [{ transform: "scaleX(0)" }, {}], duration: 260 },
  popped: {
    frames: [{ transform: "scale(0.4)" }, { transform: "scale(1.15)", offset: 0.6 }, {}],
    duration: 300,
  },
  paid: { frames: [AT_DEALER, {}], duration: 550 },
  taken: { frames: [{ opacity: 1 }, AT_DEALER], duration: 500 },
};

/** @param {number} net */
function mood(net) {
  if (net === 0) return "level";
  return net > 0 ? "won" : "lost";
}

/**
 * @param {Piece} piece
 * @param {string} owner
 * @param {(string | null)[]} codes
 * @param {number} [faceDown] The place of a card that lay face down when they were last drawn.
 */
function drawCards(piece, owner, codes, faceDown) {
  const cards = codes.map((code, place) => {
    const isHoleCard = place === faceDown && code;
    return piece(`${owner}/${place}/${code}`, () => card(code), ENTRANCES[isHoleCard ? "turned" : "dealt"]);
  });
  const row = html("div", { class: "cards" }, cards);
  row.style.setProperty("--count", String(Math.max(2, codes.length)));
  return row;
}

/**
 * @param {Piece} piece
 * @param {string} owner
 * @param {ShownHand} hand
 * @param {boolean} isInPlay
 */
function drawHand(piece, owner, hand, isInPlay) {
  const total = hand.total && html("span", { class: "total" }, hand.total);
  const badge = () => html("strong", { class: "result" }, hand.result);
  const result = hand.result && piece(`${owner}/${hand.result}`, badge, ENTRANCES.popped);
  const fate = hand.net < 0 ? "taken" : "popped";
  const stake = piece(`${owner}/bet/${hand.bet}/${fate}`, () => chipStack(hand.bet), ENTRANCES[fate]);
  const free = hand.free > 0 && piece(`${owner}/free/${hand.free}`, freeToken, ENTRANCES.paid);
  const winnings = hand.net > 0 && piece(`${owner}/paid`, () => chipStack(hand.net), ENTRANCES.paid);
  return html(
    "div",
    { class: `hand ${mood(hand.net)} ${isInPlay ? "in-play" : ""}` },
    drawCards(piece, owner, hand.cards),
    html("p", { class: "badges" }, total, result),
    html("p", { class: "wager" }, stake, free, winnings, html("span", {}, `Bet ${hand.stake}`)),
  );
}

/**
 * @param {ShownSideBet[]} sideBets
 * @param {Slip} [slip]
 */
function drawCircles(sideBets, slip) {
  return sideBets.map(({ title, bet, net }, place) => {
    const look = `circle ${bet ? mood(net) : "empty"}`;
    const content = [html("small", {}, title), bet > 0 && html("b", {}, net ? signed(net) : grouped(bet))];
    return slip?.feltCircle(place, look, content) ?? html("span", { class: look }, content);
  });
}

/**
 * @param {Piece} piece
 * @param {ShownTable} view
 * @param {number} position
 * @param {Slip} [slip] If this seat is making up its bet.
 */
function drawSeat(piece, view, position, slip) {
  const seat = view.seats[position];
  const isAsked = view.turn === position;
  const hands = seat.hands.map((hand, index) => {
    const isInPlay = isAsked && view.moves.length > 0 && view.handIndex === index;
    return drawHand(piece, `${position}/${index}`, hand, isInPlay);
  });
  const spot = html("div", { class: "spot" }, seat.nextBet && chipStack(seat.nextBet));
  const notes = seat.notes.map(({ title, text, net }) => {
    const isInCircle = net <= 0 && seat.sideBets.some((side) => side.title === title && side.bet);
    return html(
      "small",
      { class: `note ${mood(net)} ${isInCircle ? "in-circle" : ""}` },
      `${title} ${text}`.trim(),
    );
  });
  return html(
    "div",
    {
      class: `seat ${isAsked ? "asked" : ""} ${seat.isBot ? "bot" : ""}`,
      role: "group",
      "aria-label": seat.name,
    },
    html("div", { class: "hands", onclick: slip?.chooseHand }, hands.length > 0 ? hands : spot),
    seat.sideBets.length > 0 && html("p", { class: "circles" }, drawCircles(seat.sideBets, slip)),
    html("p", { class: "plate" }, html("bdi", {}, seat.name), html("b", {}, seat.bankroll)),
    html("p", { class: "notes" }, notes),
  );
}

/**
 * @param {Piece} piece
 * @param {ShownTable} view
 * @param {number} faceDown
 */
function drawDealer(piece, view, faceDown) {
  const total = view.dealerTotal && html("span", { class: "total" }, view.dealerTotal);
  return [
    drawCards(piece, "dealer", view.dealer, faceDown),
    html("p", { class: "badges" }, html("span", { class: "caption" }, "Dealer"), total),
  ];
}

/** @param {ShownTable} view */
function drawShoe({ shoe }) {
  if ("capacity" in shoe) return drawTray(shoe.cards, shoe.capacity, shoe.words);
  return [`Shoe ${shoe.cardsLeft}`, html("progress", { max: shoe.size, value: shoe.cardsLeft })];
}

/** @param {{ rules: { legend: string[] }, signal: AbortSignal }} visit */
export function makeFelt({ rules, signal }) {
  const shoe = html("label", { class: "shoe" });
  const dealer = html("div", { class: "dealer", role: "group", "aria-label": "Dealer" });
  const [motto, ...smallPrint] = rules.legend;
  const legend = html("p", { class: "motto" }, motto, html("small", {}, smallPrint.join(" · ")));
  const seats = html("div", { class: "seats", role: "group", "aria-label": "Players" });
  const root = html("section", { class: "felt", "aria-label": "The table" }, shoe, dealer, legend, seats);
  const fit = fitCards(root, seats, signal);
  /** @type {Map<string, Element>} */
  let drawn = new Map();
  let faceDown = -1;

  /**
   * @param {ShownTable} view
   * @param {{ still?: boolean, slip?: Slip, bettor?: number | null }} options `slip` is the seat `bettor`'s.
   */
  function show(view, { still = false, slip, bettor = view.turn } = {}) {
    const before = drawn;
    drawn = new Map();
    /** @type {Piece} */
    function piece(key, make, { frames, duration }) {
      const node = before.get(key) ?? make();
      if (!before.has(key) && !still && !prefersStill())
        node.animate(frames, { duration, easing: "ease-out" });
      drawn.set(key, node);
      return node;
    }

    put(shoe, drawShoe(view));
    put(dealer, drawDealer(piece, view, faceDown));
    faceDown = view.dealer.indexOf(null);
    put(
      seats,
      view.seats.map((_, position) =>
        drawSeat(piece, view, position, position === bettor ? slip : undefined),
      ),
    );
    fit(view.seats.map((seat) => Math.max(1, seat.hands.length)).join());
  }

  return { root, show };
}
