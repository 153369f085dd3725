// A guest's page: a name, and then a seat at the table or a hand controller.

import { playChipsNote } from "../dialogs.js";
import { byId, html, put } from "../dom.js";
import { focusGame } from "../keyboard.js";
import { remembered } from "../storage.js";
import { button, problem } from "../widgets.js";
import { controllerScreen } from "./controller.js";
import { seatScreen } from "./seat.js";
import { openParty, setHeading } from "./shell.js";

const secret = remembered("party secret", "");
const lastName = remembered("party name", "");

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
  const refuse = (/** @type {string} */ words) => put(refusal, problem(words));

  /** @param {boolean} wantsSeat */
  function enter(wantsSeat) {
    lastName.set(name.value);
    if (name.value.trim()) send({ action: "enter", name: name.value, wants_seat: wantsSeat });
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

/** @type {Parameters<typeof openParty>[1]} */
function guestScreen(setup, send) {
  let [moment, serial] = [0, 0];
  /** @type {PartySend} Each action is numbered, and names the question that it answers. */
  const act = (message) => send({ ...message, moment, serial: ++serial });
  const doorway = makeDoorway(setup, send);
  const game = (setup.isConsole ? controllerScreen : seatScreen)(setup, act);

  return {
    show(update) {
      const { root } = update.you ? game : doorway;
      if (!root.isConnected) {
        put(byId("main"), root);
        focusGame();
      }
      if (update.you) {
        [moment, serial] = [update.room.moment, Math.max(serial, update.you.serial)];
        game.show(update);
      } else setHeading(setup.title, "");
    },
    showFrame: (frame) => game.showFrame?.(frame),
    refuse: (words) => (game.root.isConnected ? game : doorway).refuse(words),
    press: (key, event) => game.root.isConnected && (game.press?.(key, event) ?? false),
  };
}

if (!/^\w{48}$/.test(secret.get())) secret.set(newSecret());
openParty({ code: location.hash.slice(1, 100), secret: secret.get() }, guestScreen);
