// The host's controls. Each takes effect at once, except those that would lose something, which ask first.

import { confirm } from "../dialogs.js";
import { html, put } from "../dom.js";
import { grouped } from "../text.js";
import { button, dialog, labelledList } from "../widgets.js";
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

  /** @param {string} name */
  function row(name) {
    const question = `Any hand of ${name}'s stands, and the chips wait under that name. To keep them out, renew the link too.`;
    const ask = () => confirm(`Remove ${name}?`, question, "Remove", () => act({ action: "remove", name }));
    return html("li", {}, html("bdi", {}, name), button({ "aria-label": `Remove ${name}` }, ask, "Remove"));
  }

  const listGuests = whenChanged((/** @type {string[]} */ names) =>
    put(guests, names.length > 0 ? names.map(row) : html("li", { class: "quiet" }, "Nobody has joined yet.")),
  );

  /**
   * @param {Hosting} host
   * @param {() => void} close
   */
  function tableSettings(host, close) {
    let rounds = host.rounds || ROUNDS[1];
    /** @type {(action: string, number?: number) => void} */
    function finish(action, number) {
      close();
      act({ action, number });
    }
    const question = `Everyone starts again with ${grouped(setup.stake)} chips, and any hand in play is dropped.`;
    const start = () => confirm("Start afresh?", question, "Start", () => finish("match", rounds));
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
        button({}, start, "Start afresh"),
        button({}, () => finish("call"), "End, and show scores"),
      ),
    ];
  }

  return {
    show: (/** @type {Room} */ room) => listGuests(room.guests.map(({ name }) => name)),

    /** @param {PartyUpdate} update */
    open({ room, host }) {
      const seconds = (/** @type {number} */ count) => (count ? `${count} seconds` : "Off");
      const question = "The old link and QR code will stop working. Those who have joined stay.";
      const renew = () => confirm("Renew the link?", question, "Renew", () => act({ action: "renew" }));
      const body = html(
        "div",
        { class: "scrolls settings" },
        numberList("Turn clock", CLOCKS, room.clock.seconds, seconds, setter("clock")),
        !setup.isConsole && tableSettings(host, () => close()),
        html("h3", {}, "Guests"),
        guests,
        button({}, renew, "Renew the link"),
      );
      const { close } = dialog("Host controls", "narrow", body);
    },
  };
}
