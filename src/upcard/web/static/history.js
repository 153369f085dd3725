// Career figures, the bankroll plot and the latest hands.

import { call } from "./api.js";
import { html, put, select, signed, svg } from "./dom.js";
import { figure } from "./strategy.js";

const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const number = (value) => value.toLocaleString("en");
const withSymbols = (codes) => codes.replace(/T/g, "10").replace(/[shdc]/g, (suit) => SYMBOLS[suit]);

function plot(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const y = (value) => 98 - (96 * (value - low)) / (high - low || 1);
  const line = values.map((value, place) => `${(100 * place) / (values.length - 1)},${y(value)}`).join(" ");
  const label = `Bankroll from ${values[0]} to ${values.at(-1)}; lowest ${low}, highest ${high}`;
  return html(
    "figure",
    { class: "plot" },
    html("div", { class: "axis" }, html("span", {}, number(high)), html("span", {}, number(low))),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("polygon", { points: `0,100 ${line} 100,100` }),
      svg("line", { x1: 0, x2: 100, y1: y(values[0]), y2: y(values[0]) }),
      svg("polyline", { points: line }),
    ),
    html("figcaption", { class: "quiet" }, "Bankroll, round by round. The dashed line is where it began."),
  );
}

export function historyPage(root) {
  const panel = html("section", { class: "panel" });
  put(root, panel);

  async function show(chosen) {
    const past = await call(`history?career=${chosen}`);
    const heading = html("h2", {}, "History");
    if (past.error || !past.careers.length) {
      return put(
        panel,
        heading,
        html("p", {}, past.error ?? "No rounds yet. Play a few and they will be here."),
      );
    }
    const career = past.careers[chosen];
    const names = Object.fromEntries(
      past.careers.map((each, place) => [place, `${each.player} at ${each.game}`]),
    );
    put(
      panel,
      heading,
      select("Showing", names, String(chosen), (place) =>
        show(place).then(() => panel.querySelector("select").focus()),
      ),
      html(
        "div",
        { class: "figures" },
        figure(signed(career.net), "chips in all"),
        figure(number(career.rounds), "played"),
        figure(number(career.won), "won"),
        figure(number(career.blackjacks), "by blackjack"),
        figure(number(career.lost), "lost"),
      ),
      plot(past.bankroll),
      html(
        "table",
        { class: "listing" },
        html(
          "tr",
          {},
          ["Round", "Bet", "Hand", "Dealer", "Net"].map((text) => html("th", { scope: "col" }, text)),
        ),
        past.hands.map((hand) =>
          html(
            "tr",
            { class: hand.net > 0 ? "won" : hand.net < 0 && "lost" },
            [
              number(hand.round),
              number(hand.bet),
              withSymbols(hand.hands),
              withSymbols(hand.dealer),
              signed(hand.net),
            ].map((text) => html("td", {}, text)),
          ),
        ),
      ),
    );
  }

  show(0);
  return {};
}
