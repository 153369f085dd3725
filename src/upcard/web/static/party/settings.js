// The host's controls. Each takes effect at once, except those that would lose something, which ask first.

import { confirm } from "../shared/dialogs.js";
import { html, put } from "../shared/dom.js";
import { grouped } from "../shared/text.js";
import { button, dialog, labelledList } from "../shared/widgets.js";
import { whenChanged } from "./shell.js";

const CLOCKS = [0, 10, 20, 30, 60, 120];
const ROUNDS = [5, 10, 20, 50, 100];

/**
 * @param {string} label
 * @param {number[]} usual
 * @param {number} chosen It is listed too, since the command line takes any number.
 * @param {(number: number) => string} wording
 * @param {(number: number) => unknown} choose
 */
function numberList(label, usual, chosen, wording, choose) {
  const choices = Object.fromEntries([...usual, chosen].map((number) => [number, wording(number)]));
  return labelledList(label, choices, String(chosen), (value) => choose(Number(value)));
}

/**
 * @param {PartySetup} setup
 * @param {PartySend} act
 */
export function makeSettings(setup, act) {
  const guests = html("ul", { class: "roll" });
  const setter = (/** @type {string} */ action) => (/** @type {number} */ number) => act({ action, number });

  const away = html("div", { class: "pair" });
  let close = () => {};

  /** @type {(message: Parameters<PartySend>[0]) => () => void} */
  const finish = (message) => () => {
    close();
    act(message);
  };

  /** @param {{ name: string, isHere: boolean }} guest */
  function row({ name, isHere }) {
    const question = `Any hand of ${name}'s stands. The chips wait under that name, and you are asked before anyone takes them. To keep ${name} out, renew the link too.`;
    const ask = () => confirm(`Remove ${name}?`, question, "Remove", () => act({ action: "remove", name }));
    const remove = button({ "aria-label": `Remove ${name}` }, ask, "Remove");
    return html("li", {}, html("bdi", {}, name), !isHere && html("small", {}, "away"), remove);
  }

  const listGuests = whenChanged((/** @type {{ name: string, isHere: boolean }[]} */ list) => {
    put(guests, list.length > 0 ? list.map(row) : html("li", { class: "quiet" }, "Nobody has joined yet."));
    const clear = () => act({ action: "remove_away" });
    const names = list.filter(({ isHere }) => !isHere).map(({ name }) => name);
    const question = `That is ${names.join(", ")}. Their chips wait under their names.`;
    const ask = () => confirm("Remove everyone who is away?", question, "Remove", clear);
    put(away, names.length > 0 && button({}, ask, "Remove everyone who is away"));
  });

  /** @param {number} rounds */
  function askToStart(rounds) {
    const question = `Everyone starts again with ${grouped(setup.stake)} chips, and any hand in play is dropped.`;
    confirm("Start afresh?", question, "Start", finish({ action: "match", number: rounds }));
  }

  function askToEnd() {
    const question = "The scoreboard comes up after any round in play. Play on takes that back.";
    confirm("End, and show scores?", question, "End", finish({ action: "call" }));
  }

  function askToRenew() {
    const question = "The old link and QR code will stop working. Those who have joined stay.";
    confirm("Renew the link?", question, "Renew", () => act({ action: "renew" }));
  }

  function askForNewParty() {
    const question =
      "This drops every guest, and their chips in every game, and makes a new link. It cannot be taken back.";
    confirm("Start a new party?", question, "Drop everything", finish({ action: "new_party" }));
  }

  /** @param {Hosting} host */
  function gameSettings({ games }) {
    let name = setup.game;
    const change = button(
      { class: "primary", hidden: true },
      () => finish({ action: "game", name })(),
      "Change game",
    );
    const note = html(
      "p",
      { class: "quiet", hidden: true },
      `The guests come along. ${games[name]} waits as it is, with its chips.`,
    );
    const list = labelledList("Game", games, name, (chosen) => {
      name = chosen;
      change.hidden = note.hidden = chosen === setup.game;
    });
    return [list, note, change];
  }

  /** @param {Hosting} host */
  function tableSettings(host) {
    let rounds = host.rounds || ROUNDS[1];
    const length = (/** @type {number} */ count) =>
      count ? `${grouped(count)} round${count > 1 ? "s" : ""}` : "Open play";
    return [
      numberList("Hints", [0, 1], Number(host.hints), (on) => (on ? "On" : "Off"), setter("hints")),
      numberList("Computer players", [...Array(setup.seats).keys()], host.bots, String, setter("bots")),
      html("h3", {}, "Match"),
      numberList("Length", [0, ...ROUNDS], rounds, length, (count) => {
        rounds = count;
      }),
      html(
        "div",
        { class: "pair" },
        button({}, () => askToStart(rounds), "Start afresh"),
        button({}, askToEnd, "End, and show scores"),
      ),
    ];
  }

  return {
    askToStart,
    askToEnd,
    show: (/** @type {Room} */ room) => listGuests(room.guests.map(({ name, isHere }) => ({ name, isHere }))),

    /** @param {PartyUpdate} update */
    open({ room, host }) {
      const seconds = (/** @type {number} */ count) => (count ? `${count} seconds` : "Off");
      const body = html(
        "div",
        { class: "scrolls settings" },
        gameSettings(host),
        numberList("Turn clock", CLOCKS, room.clock.seconds, seconds, setter("clock")),
        !setup.isConsole && tableSettings(host),
        html("h3", {}, "Guests"),
        html(
          "div",
          { class: "pair" },
          button({}, askToRenew, "Renew the link"),
          button({}, askForNewParty, "New party"),
        ),
        away,
        guests,
      );
      ({ close } = dialog("Host controls", "narrow", body));
    },
  };
}
