// Career figures, the bankroll plot and past hands.

import { replayLink } from "../review/replay.js";
import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { drawArea, drawLine, drawPlot, drawStart } from "../shared/plot.js";
import { grouped, signed } from "../shared/text.js";
import { button, figure, labelledList, listing, pageQuery, problem } from "../shared/widgets.js";

/** @type {Record<string, string>} */
const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const COLUMNS = ["Round", "Bet", "Hand", "Dealer", "Result", "Net"];
export const NO_ROUNDS = "No rounds yet. Play a few and they will be here.";

/** @param {string} codes */
function withSymbols(codes) {
  return codes.replace(/T/g, "10").replace(/[shdc]/g, (suit) => SYMBOLS[suit]);
}

/** @param {Point[]} points */
function drawBankroll(points) {
  const chips = points.map((point) => point.chips);
  const [low, high, rounds] = [Math.min(...chips), Math.max(...chips), points[points.length - 1].played];
  /** @type {(point: Point) => import("../shared/plot.js").Spot} */
  const spot = (point) => [
    (100 * point.played) / rounds,
    100 - (100 * (point.chips - low)) / (high - low || 1),
  ];
  // A new stake is no win, so the line breaks there.
  const starts = points.flatMap((point, place) => (place === 0 || point.isNewStake ? [place] : []));
  const stakes = points.filter((point) => point.isNewStake);
  const dots = stakes.length > 0 ? " Each dot is a new stake." : "";
  return drawPlot(
    {
      caption: `Bankroll, round by round. The dashed line is where it began.${dots}`,
      up: [grouped(high), grouped(low)],
      label: `Bankroll from ${chips[0]} to ${chips.at(-1)}; lowest ${low}, highest ${high}`,
    },
    drawArea([[0, 100], ...points.map(spot), [100, 100]]),
    drawStart(spot(points[0])[1]),
    starts.map((start, place) => drawLine(points.slice(start, starts[place + 1]).map(spot))),
    stakes.map((point) => drawLine([spot(point)], "dot")),
  );
}

/** @param {CareerFigures} career */
function drawFigures(career) {
  return html(
    "div",
    { class: "figures" },
    figure(signed(career.net), "net result"),
    figure(grouped(career.rounds), "played"),
    figure(grouped(career.won), "won"),
    figure(grouped(career.blackjacks), "by blackjack"),
    figure(grouped(career.tied), "tied"),
    figure(grouped(career.lost), "lost"),
    career.sideWagered > 0 &&
      figure(signed(career.sideNet), `on ${grouped(career.sideWagered)} in side bets`),
  );
}

/** @param {PastHand} hand */
function drawRow(hand) {
  const cells = [
    replayLink(hand.round),
    grouped(hand.bet),
    hand.hands.split(" | ").map((cards) => html("div", {}, withSymbols(cards))),
    withSymbols(hand.dealer),
    hand.results.map((line) => html("div", {}, line)),
    signed(hand.net),
  ];
  const mood = hand.net > 0 ? "won" : hand.net < 0 && "lost";
  return html(
    "tr",
    { class: mood },
    cells.map((cell) => html("td", {}, cell)),
  );
}

/** @param {CareerPage} first */
function drawHands(first) {
  const table = listing(COLUMNS);
  const foot = html("div");
  const more = button({}, showOlder, "Older hands");
  /** @type {number | null} */
  let older = null;

  /** @param {CareerPage} page */
  function append(page) {
    table.append(...page.hands.map(drawRow));
    older = page.older;
    more.hidden = older === null;
  }

  async function showOlder() {
    const before = older;
    const page = await call("history/page", { id: first.chosen, before });
    put(foot, "error" in page && problem(page.error));
    if ("hands" in page && older === before) append(page);
  }

  append(first);
  return [table, foot, more];
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function historyPage(root, { signal }) {
  const [chooser, body] = [html("div", { class: "choosers" }), html("div")];
  const reviewLink = html("a", {}, "Review this play");
  put(root, html("section", { class: "panel" }, html("h2", {}, "History"), chooser, body));
  const table = pageQuery().get("table") ?? "";
  let wanted = "";

  /** @param {string} id Empty for the career last played, at `table` if that has one. */
  async function show(id) {
    wanted = id;
    const past = await call("history/page", { id, table });
    if (wanted !== id || signal.aborted) return;
    if (!("hands" in past)) {
      put(body, "error" in past ? problem(past.error) : html("p", {}, NO_ROUNDS));
      return;
    }
    if (!chooser.hasChildNodes())
      put(chooser, labelledList("Showing", past.careers, past.chosen, show), reviewLink);
    reviewLink.href = `#review?id=${past.chosen}`;
    // So that coming back from a round finds the same career.
    if (id) history.replaceState(null, "", `#history?id=${id}`);
    put(body, drawFigures(past.figures), drawBankroll(past.plot), drawHands(past));
  }

  show(pageQuery().get("id") ?? "");
  return {};
}
