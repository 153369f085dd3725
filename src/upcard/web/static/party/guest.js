// A guest's page: a name, and then a seat at the table or a hand controller.

import { playChipsNote } from "../shared/dialogs.js";
import { byId, html, put } from "../shared/dom.js";
import { focusGame } from "../shared/keyboard.js";
import { stored } from "../shared/storage.js";
import { button, problem } from "../shared/widgets.js";
import { controllerScreen } from "./controller.js";
import { seatScreen } from "./seat.js";
import { openParty, setHeading } from "./shell.js";

const secret = stored("party secret", "");
const lastName = stored("party name", "");

function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {PartySetup} setup
 * @param {PartySend} send
 */
function makeDoorway(setup, send) {
  const name = html("input", {
    type: "text",
    value: lastName.get(),
    maxlength: 80,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
  });
  const refusal = html("div");
  const refuse = (/** @type {string} */ words) => put(refusal, words && problem(words));

  /** @param {boolean} wantsSeat */
  function enter(wantsSeat) {
    lastName.set(name.value);
    if (name.value.trim()) send({ action: "enter", name: name.value, wantsSeat });
    else refuse("Type a name first.");
  }

  const root = html(
    "form",
    { class: "doorway" },
    html("img", { src: "static/icon.svg", alt: "", width: 72, height: 72 }),
    html("h2", {}, "Join the party"),
    html("label", {}, "Your name", name),
    refusal,
    html("button", { class: "primary" }, setup.isConsole ? "Pick up a controller" : "Take a seat"),
    button({}, () => enter(false), "Just watch"),
    playChipsNote(),
  );
  root.onsubmit = (event) => {
    event.preventDefault();
    enter(true);
  };
  return { root, refuse };
}

/** @param {PartySend} send */
function makeWaitingRoom(send) {
  const words = html("p");
  const root = html(
    "div",
    { class: "doorway", role: "status" },
    html("h2", {}, "Asking the host"),
    words,
    button({}, () => send({ action: "withdraw" }), "Choose another name"),
  );
  /** @param {string} name */
  const show = (name) =>
    put(
      words,
      html("bdi", {}, name),
      " has played here before. If that was you, ask the host to let you in on the big screen.",
    );
  return { root, show };
}

/** @type {Parameters<typeof openParty>[1]} */
function guestScreen(setup, send, signal) {
  let [moment, serial] = [0, 0];
  /** @type {PartySend} Each action is numbered, and names the question that it answers. */
  const act = (message) => send({ ...message, moment, serial: ++serial });
  const [doorway, waitingRoom] = [makeDoorway(setup, send), makeWaitingRoom(send)];
  const game = (setup.isConsole ? controllerScreen : seatScreen)(setup, act, signal);

  return {
    show(update) {
      const { root } = update.you ? game : update.claim?.name ? waitingRoom : doorway;
      if (!root.isConnected) {
        put(byId("main"), root);
        focusGame();
      }
      if (update.you) {
        [moment, serial] = [update.room.moment, Math.max(serial, update.you.serial)];
        game.show(update);
        return;
      }
      setHeading(setup.title, "");
      const { name, refusal } = update.claim ?? {};
      if (name) waitingRoom.show(name);
      if (name || refusal) doorway.refuse(refusal ?? "");
    },
    showFrame: (frame) => game.showFrame?.(frame),
    refuse: (words) => (game.root.isConnected ? game : doorway).refuse(words),
    press: (key, event) => game.root.isConnected && (game.press?.(key, event) ?? false),
  };
}

if (!/^\w{48}$/.test(secret.get())) secret.set(newSecret());
openParty({ code: location.hash.slice(1, 100), secret: secret.get() }, guestScreen);
