// The other players in brief, for a phone.

import { html } from "../shared/dom.js";

/** @type {Record<string, string>} The mark after each sign stops a phone from drawing it as an emoji. */
const SUIT_SIGNS = { s: "♠\ufe0e", h: "♥\ufe0e", d: "♦\ufe0e", c: "♣\ufe0e" };

/** @param {string} code */
function tinyCard([rank, suit]) {
  return html("i", { class: "hd".includes(suit) && "red" }, rank === "T" ? "10" : rank, SUIT_SIGNS[suit]);
}

/** @param {ShownHand} hand */
function briefHand({ cards, total, result, net }) {
  const mood = net > 0 ? "won" : net < 0 && "lost";
  const outcome =
    result.split(" ").at(-1)?.toLowerCase() || total.replace("blackjack", "21").replace("soft ", "s");
  return html("span", {}, cards.map(tinyCard), html("b", { class: mood }, outcome));
}

/**
 * @param {ShownTable} view
 * @param {number} own The place to leave out.
 */
export function drawOthers(view, own) {
  return view.seats.map((seat, place) => {
    const hasChosen = !view.inRound && seat.nextBet !== null && !(seat.isBot && seat.hands.length > 0);
    const choice = seat.nextBet ? seat.notes.at(-1)?.text : "sits out";
    const idle = view.inRound ? "sits out" : "…";
    const brief = hasChosen ? choice : seat.hands.length > 0 ? seat.hands.map(briefHand) : idle;
    return (
      place !== own &&
      html(
        "li",
        { class: view.turn === place && "asked" },
        html("p", { class: "who" }, html("bdi", {}, seat.name), html("span", {}, seat.bankroll)),
        html("p", { class: "brief" }, brief),
      )
    );
  });
}
