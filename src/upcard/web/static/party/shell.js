// What the big screen and the phones share: the header, the help, and the way in and out.

import { showGuide } from "../shared/dialogs.js";
import { byId, html, put } from "../shared/dom.js";
import { sendKeysTo } from "../shared/keyboard.js";
import { setDoubleTapTime } from "../shared/repeats.js";
import { makeMuteButton } from "../shared/sound.js";
import { button } from "../shared/widgets.js";
import { connect } from "./live.js";
import { makeUpdates } from "./updates.js";

/** @type {Record<number, [title: string, words: string, retry?: string]>} By the code that closes a connection. */
const GOODBYES = {
  4001: [
    "This link does not work",
    "The host has renewed it, or its party is over. Scan the code on the big screen.",
  ],
  4002: [
    "This is the host's page",
    "It opens on the host's computer only, from the link that upcard party printed. Guests scan the code.",
  ],
  4003: [
    "The host has removed you",
    "Your chips wait under your name, if the host lets you back in.",
    "Join again",
  ],
  4004: ["Open somewhere else", "You have this party open in too many tabs.", "Play here"],
  4005: ["This party is over", "The host has started a new one. Scan the code on the big screen to join it."],
};

/** @param {number} code */
function sayGoodbye(code) {
  const [title, words, retry] = GOODBYES[code];
  const again = retry && button({ class: "primary" }, () => location.reload(), retry);
  for (const node of document.querySelectorAll("#offline, #settings, #claims, dialog")) node.remove();
  put(byId("heading"));
  put(
    byId("main"),
    html("div", { class: "doorway", role: "alert" }, html("h2", {}, title), html("p", {}, words), again),
  );
}

/**
 * @param {string} title
 * @param {string} detail
 */
export function setHeading(title, detail) {
  put(byId("heading"), html("bdi", {}, title), html("span", {}, detail));
}

/**
 * Calls `draw` only when its argument differs, so that a button stays put under a finger while others bet.
 * @template T
 * @param {(value: T) => unknown} draw
 * @returns {(value: T) => void}
 */
export function whenChanged(draw) {
  let last = "";
  return (value) => {
    const text = JSON.stringify([value]);
    if (text !== last) draw(value);
    last = text;
  };
}

/**
 * @param {object} hello
 * @param {(setup: PartySetup, send: PartySend, signal: AbortSignal) => PartyScreen} makeScreen
 */
export function openParty(hello, makeScreen) {
  /** @type {{ setup: PartySetup, screen: PartyScreen, updates: ReturnType<typeof makeUpdates> } | undefined} */
  let opened;
  let game = new AbortController();

  /** @param {PartySetup} setup A new game is drawn without a reload, which would silence the big screen. */
  function begin(setup) {
    game.abort();
    game = new AbortController();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    document.body.dataset.theme = setup.theme;
    setDoubleTapTime(setup.doubleTapSeconds);
    const help = () => showGuide([["This table", setup.line.join(" · ")], ...setup.guide]);
    Object.assign(byId("help"), { hidden: false, onclick: help });
    const screen = makeScreen(setup, send, game.signal);
    opened = { setup, screen, updates: makeUpdates(screen, "host_key" in hello, game.signal) };
  }

  /** @param {{ setup?: PartySetup, refusal?: string, now?: number }} message */
  function onMessage(message) {
    if (message.setup && message.setup.game !== opened?.setup.game) begin(message.setup);
    else if (message.setup && JSON.stringify(message.setup) !== JSON.stringify(opened?.setup))
      location.reload();
    else if (message.refusal) opened?.screen.refuse(message.refusal);
    else if ("now" in message) opened?.updates.add(/** @type {PartyUpdate} */ (message));
  }

  /** @param {LiveState} state */
  function onChange(state) {
    byId("offline").hidden = state === "live";
    for (const id of ["lost", "unopened"]) byId(id).hidden = state !== id;
    byId("main").inert = state !== "live";
  }

  /** @param {number} code */
  function onGoodbye(code) {
    opened = undefined;
    game.abort();
    onChange("live");
    sayGoodbye(code);
  }

  const send = connect(hello, { onMessage, onChange, onGoodbye });
  sendKeysTo((key, event) => {
    if (key === "?") {
      byId("help").click();
      return true;
    }
    const wasDealing = opened?.updates.skip() ?? false;
    return opened?.screen.press?.(key, event) || wasDealing;
  });
  byId("main").onclick = ({ target }) =>
    /** @type {Element} */ (target).closest(".felt") && opened?.updates.skip();
  makeMuteButton(byId("mute"));
  // A new link, opened in the same tab.
  addEventListener("hashchange", () => location.reload());
}
