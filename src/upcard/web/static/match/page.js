// A match at one keyboard: who plays and for how long, its table, and its scoreboard.

import { call } from "../shared/api.js";
import { announce, html, put } from "../shared/dom.js";
import { focusGame } from "../shared/keyboard.js";
import { button, LOADING, problem } from "../shared/widgets.js";
import { drawScoreboard } from "../table/scoreboard.js";
import { makeParts, setRoundsTable } from "../table/set_rounds.js";

/**
 * @param {MatchSetup} setup
 * @param {(players: string[], rounds: string) => Promise<string>} start Gives any refusal.
 */
function drawForm({ players, fewest, most, rounds, about }, start) {
  const [names, refusal] = [html("div", { class: "entrants" }), html("div")];
  const length = html("input", { type: "text", inputmode: "decimal", value: rounds });
  const more = html("button", { type: "button", onclick: () => add("") }, "Add a player");
  const fewer = html("button", { type: "button", onclick: remove }, "One fewer");

  function mark() {
    more.hidden = names.children.length >= most;
    fewer.hidden = names.children.length <= fewest;
  }
  /** @param {string} value */
  function add(value) {
    const placeholder = `Player ${names.children.length + 1}`;
    names.append(html("label", {}, placeholder, html("input", { type: "text", value, placeholder })));
    mark();
  }
  function remove() {
    names.lastChild?.remove();
    mark();
  }

  for (const name of players) add(name);
  const ways = html(
    "p",
    { class: "ways" },
    html("button", { class: "primary" }, "Start the match"),
    more,
    fewer,
  );
  const form = html("form", {}, names, html("label", {}, "Rounds", length), refusal, ways);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = [...names.querySelectorAll("input")].map((each) => each.value.trim() || each.placeholder);
    const error = await start(typed, length.value);
    put(refusal, error && problem(error));
  };
  return [html("h2", {}, "A match"), html("p", {}, `For two or more at this screen. ${about}`), form];
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function matchPage(root, visit) {
  const { game } = visit;
  const parts = makeParts(root, visit);

  async function open() {
    const setup = await call("match/setup", { game });
    if ("error" in setup) parts.say(problem(setup.error));
    else if (setup.isUnderWay) play(setup);
    else if (setup.isOver) showScoreboard(setup);
    else parts.say(drawForm(setup, start));
  }

  /**
   * @param {string[]} players
   * @param {string} rounds
   */
  async function start(players, rounds) {
    const started = await call("match/start", { game, players, rounds });
    if ("error" in started) return started.error;
    await open();
    focusGame();
    return "";
  }

  /** @param {MatchSetup} setup */
  function play(setup) {
    const setUp = () => parts.say(drawForm(setup, start), button({}, open, "Back to the match under way"));
    const panel = html(
      "aside",
      { class: "panel coach", "aria-label": "The match" },
      html("h2", {}, "Match"),
      html("p", { class: "quiet" }, setup.about),
      button({}, setUp, "New match"),
    );
    /** @type {import("../table/client.js").TableServer} */
    const server = {
      status: () => call("match/status", { game }),
      act: (revision, command) => call("match/act", { game, revision, command }),
      hint: (revision) => call("match/hint", { game, revision }),
    };
    parts.show((visit) => setRoundsTable(root, visit, server, panel, open));
  }

  /** @param {MatchSetup} setup */
  async function showScoreboard(setup) {
    parts.say(html("p", { class: "quiet" }, LOADING));
    const board = await call("match/scoreboard", { game });
    if ("error" in board) return parts.say(problem(board.error));
    async function again() {
      const error = await start(setup.players, String(setup.rounds));
      if (error) parts.say(problem(error), drawForm(setup, start));
    }
    const ways = [
      button({ class: "primary" }, again, "Play again"),
      button({}, () => parts.say(drawForm(setup, start)), "New match"),
    ];
    const scores = drawScoreboard({ ...board, isMarking: false });
    parts.say(html("h2", {}, board.winners), scores, html("p", { class: "ways" }, ways));
    announce(board.winners);
  }

  open();
  return parts.page;
}
