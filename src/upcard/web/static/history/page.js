// Career figures, the bankroll plot and past hands.

import { call } from "../shared/api.js";
import { html, put, svg } from "../shared/dom.js";
import { replayLink } from "../review/replay.js";
import { grouped, signed } from "../shared/text.js";
import { button, figure, labelledList, listing, pageQuery, problem } from "../shared/widgets.js";

/** @type {Record<string, string>} */
const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const COLUMNS = ["Round", "Bet", "Hand", "Dealer", "Result", "Net"];
export const NO_ROUNDS = "No rounds yet. Play a few and they will be here.";

/**
 * @param {Findings["careers"]} careers
 * @param {string} chosen
 * @param {(id: string) => unknown} choose
 */
export function careerList(careers, chosen, choose) {
  const names = Object.fromEntries(careers.map((each) => [each.id, `${each.player} at ${each.game}`]));
  return labelledList("Showing", names, chosen, choose);
}

/** @param {string} codes */
function withSymbols(codes) {
  return codes.replace(/T/g, "10").replace(/[shdc]/g, (suit) => SYMBOLS[suit]);
}

/** @param {PlotPoint[]} points */
function drawPlot(points) {
  const chips = points.map((point) => point.chips);
  const [low, high] = [Math.min(...chips), Math.max(...chips)];
  const x = (/** @type {PlotPoint} */ point) => (100 * point.played) / points[points.length - 1].played;
  const y = (/** @type {PlotPoint} */ point) => 98 - (96 * (point.chips - low)) / (high - low || 1);

  // A new stake is no win, so the line breaks there.
  const line = points.map(
    (point, place) => `${place && !point.isNewStake ? "L" : "M"}${x(point)} ${y(point)}`,
  );
  const stakes = points.filter((point) => point.isNewStake);
  const label = `Bankroll from ${chips[0]} to ${chips.at(-1)}; lowest ${low}, highest ${high}`;
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("polygon", { points: `0,100 ${points.map((point) => `${x(point)},${y(point)}`).join(" ")} 100,100` }),
    svg("path", { class: "start", d: `M0 ${y(points[0])}H100` }),
    svg("path", { d: line.join("") }),
    stakes.map((point) => svg("path", { class: "new-stake", d: `M${x(point)} ${y(point)}h0` })),
  );
  const caption = "Bankroll, round by round. The dashed line is where it began.";
  return html(
    "figure",
    { class: "plot" },
    html("div", { class: "axis" }, html("span", {}, grouped(high)), html("span", {}, grouped(low))),
    drawing,
    html("figcaption", { class: "quiet" }, caption, stakes.length > 0 && " Each dot is a new stake."),
  );
}

/** @param {Career} career */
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
    career.side_wagered > 0 &&
      figure(signed(career.side_net), `on ${grouped(career.side_wagered)} in side bets`),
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
    const page = await call("history", new URLSearchParams({ id: first.chosen, before: String(before) }));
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
    const past = await call("history", new URLSearchParams({ id, table }));
    if (wanted !== id || signal.aborted) return;
    if (!("hands" in past)) {
      put(body, "error" in past ? problem(past.error) : html("p", {}, NO_ROUNDS));
      return;
    }
    if (!chooser.hasChildNodes()) put(chooser, careerList(past.careers, past.chosen, show), reviewLink);
    reviewLink.href = `#review?id=${past.chosen}`;
    // So that coming back from a round finds the same career.
    if (id) history.replaceState(null, "", `#history?id=${id}`);
    const career = past.careers.find((each) => each.id === past.chosen);
    put(body, career && drawFigures(career), drawPlot(past.plot), drawHands(past));
  }

  show(pageQuery().get("id") ?? "");
  return {};
}
