// Draws a view of the table. Cards and chips keep their elements, so each animates once, as it arrives.

import { card, chipStack } from "./cards.js";
import { animate, html, put } from "./dom.js";

const DEALT = [
  { transform: "translate(28vw, -32vh) rotate(35deg)", opacity: 0 },
  { opacity: 1, offset: 0.3 },
  {},
];
const TURNED = [{ transform: "scaleX(0)" }, {}];
const PAID = [{ transform: "translateY(-28vh)", opacity: 0 }, {}];
const TAKEN = [{ opacity: 1 }, { transform: "translateY(-28vh)", opacity: 0 }];
const POPPED = [{ transform: "scale(0.4)" }, { transform: "scale(1.15)", offset: 0.6 }, {}];

export function makeFelt() {
  const root = html("section", { class: "felt", "aria-label": "The table" });
  let drawn = new Map();

  function show(view, { still = false } = {}) {
    const before = drawn;
    drawn = new Map();
    function piece(key, make, frames, duration = 260) {
      const node = before.get(key) ?? make();
      if (!before.has(key) && !still) animate(node, frames, { duration });
      drawn.set(key, node);
      return node;
    }

    function cards(owner, codes, arrival) {
      const row = html(
        "div",
        { class: "cards" },
        codes.map((code, place) =>
          piece(`${owner}/${place}/${code}`, () => card(code), arrival(code, place)),
        ),
      );
      row.style.setProperty("--count", Math.max(2, codes.length));
      return row;
    }

    function hand(seat, position, held, index) {
      const owner = `${position}/${index}`;
      const inPlay = view.moves.length > 0 && view.turn === position && view.handIndex === index;
      const mood = held.net > 0 ? "won" : held.net < 0 ? "lost" : "level";
      return html(
        "div",
        { class: `hand ${inPlay ? "in-play" : ""} ${mood}` },
        cards(owner, held.cards, () => DEALT),
        html(
          "p",
          { class: "badges" },
          held.total && html("span", { class: "total" }, held.total),
          held.result &&
            piece(`${owner}/${held.result}`, () => html("strong", { class: "result" }, held.result), POPPED),
        ),
        html(
          "p",
          { class: "wager" },
          piece(
            `${owner}/bet/${held.bet}/${held.net < 0}`,
            () => chipStack(held.bet),
            held.net < 0 ? TAKEN : POPPED,
            500,
          ),
          held.net > 0 && piece(`${owner}/paid`, () => chipStack(held.net), PAID, 550),
          html("span", {}, `Bet ${held.bet}`),
        ),
      );
    }

    const seats = view.seats.map((seat, position) => {
      const extra =
        seat.nextBet === 0
          ? "sits out"
          : seat.nextBet
            ? `bets ${seat.nextBet}`
            : seat.insurance && `insured for ${seat.insurance}`;
      return html(
        "div",
        { class: `seat ${view.turn === position ? "asked" : ""}`, role: "group", "aria-label": seat.name },
        html(
          "div",
          { class: "hands" },
          seat.hands.length
            ? seat.hands.map((held, index) => hand(seat, position, held, index))
            : html("div", { class: "spot" }, seat.nextBet > 0 && chipStack(seat.nextBet)),
        ),
        html(
          "p",
          { class: "plate" },
          html("bdi", {}, seat.name),
          html("b", {}, seat.bankroll),
          extra && html("small", {}, extra),
        ),
      );
    });

    root.dataset.crowd = Math.min(
      5,
      view.seats.reduce((sum, seat) => sum + Math.max(1, seat.hands.length), 0),
    );
    put(
      root,
      html(
        "label",
        { class: "shoe" },
        `Shoe ${view.cardsLeft}`,
        html("progress", { max: view.shoeSize, value: view.cardsLeft }),
      ),
      html(
        "div",
        { class: "dealer", role: "group", "aria-label": "Dealer" },
        cards("dealer", view.dealer, (code, place) => (place === 1 && code ? TURNED : DEALT)),
        html(
          "p",
          { class: "badges" },
          html("span", { class: "caption" }, "Dealer"),
          view.dealerTotal && html("span", { class: "total" }, view.dealerTotal),
        ),
      ),
      html("p", { class: "motto" }, `Blackjack pays ${view.pays.replace(":", " to ")}`),
      html("div", { class: "seats" }, seats),
    );
  }

  return { root, show };
}
