// The Videocart page: shows the console's own picture, and sends it buttons and motions.

import { call } from "./api.js";
import { announce, html, put } from "./dom.js";
import { watchGamepads } from "./gamepads.js";
import { isDialogOpen } from "./keyboard.js";
import { isRepeat } from "./repeats.js";
import { playTones } from "./sound.js";
import { remembered } from "./storage.js";
import { makeTelevision } from "./television.js";
import { button, dialog } from "./widgets.js";

const [MOVING_MS, RESTING_MS] = [50, 700];
const MOTIONS = [
  ["pull", "▲", "Pull up"],
  ["ccw", "↶", "Twist left"],
  ["cw", "↷", "Twist right"],
  ["push", "▼", "Push down"],
];
const BUTTONS = [
  ["reset", "RESET"],
  ["1", "1"],
  ["2", "2 MODE"],
  ["3", "3"],
  ["4", "4"],
];
/** @type {Record<string, string>} */
const KEY_SIGNS = { up: "↑", down: "↓", left: "←", right: "→" };
/** @type {Section} */
const GAMEPAD_HELP = [
  "Gamepads",
  "The first is the left controller and the second the right. Down pushes, up pulls, and left and right " +
    "twist. Start is button 1, Select is MODE, and the left face button is 3.",
];
const UNKNOWN_PAD = "A gamepad is not used, since the browser does not know its buttons.";

const swapped = remembered("swapped", false);

/**
 * Twists and MODE are meant to be pressed in runs; a doubled push or pull would answer the next prompt.
 * @param {string} input
 * @param {Event} event
 */
function isBounce(input, event) {
  return isRepeat(event) && !input.endsWith("cw") && input !== "2";
}

/**
 * Writing only what has changed keeps a click that is under way on its element.
 * @param {Element} node
 * @param {string} text
 */
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {string} question
 * @param {() => void} reset
 */
function confirmReset(question, reset) {
  function agree() {
    close();
    reset();
  }
  const keep = button({ class: "primary", autofocus: true }, () => close(), "Keep playing");
  const answers = html("div", { class: "answers" }, button({ class: "danger" }, agree, "Reset"), keep);
  const { close } = dialog("RESET?", "narrow", html("p", {}, question), answers);
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function consolePage(root, { signal }) {
  const television = makeTelevision(signal);
  const [advice, padNotice] = [html("span"), html("em", { hidden: true }, ` ${UNKNOWN_PAD}`)];
  const swapKey = html("kbd", { "aria-hidden": "true" });
  /** @type {((frame: ConsoleFrame) => void)[]} */
  const labellers = [];
  /** @type {ConsoleSetup | undefined} */
  let setup;
  /** @type {ConsoleFrame | undefined} */
  let shown;
  let timer = 0;
  let queue = Promise.resolve();

  const keys = () => setup?.keys[Number(swapped.get())] ?? {};
  const keySign = (/** @type {string} */ input) => KEY_SIGNS[keys()[input]] ?? keys()[input].toUpperCase();

  /** @type {(input: string, label: string, name: string) => HTMLElement} */
  function control(input, label, name) {
    const [effect, key] = [html("b"), html("kbd", { "aria-hidden": "true" })];
    const node = html("button", { "data-input": input }, html("span", {}, label, key), " ", effect);
    node.onclick = (event) => isBounce(input, event) || send(input);
    labellers.push(({ legend }) => {
      write(effect, legend[input] ?? "");
      key.dataset.key = keySign(input) === input ? "" : keySign(input);
      node.classList.toggle("live", input in legend);
      node.ariaLabel = input in legend ? `${name}: ${legend[input]}` : name;
    });
    return node;
  }

  /** @type {(side: string, title: string) => HTMLElement} */
  function controller(side, title) {
    const controls = MOTIONS.map(([motion, sign, words]) =>
      control(`${side}.${motion}`, `${sign} ${words}`, `${title}, ${words.toLowerCase()}`),
    );
    return html(
      "section",
      { class: `controller side-${side}`, "aria-label": title },
      html("h2", {}, title),
      controls,
    );
  }

  function swap() {
    swapped.set(!swapped.get());
    send(null);
  }

  /**
   * Requests go one at a time, so that two players' presses keep their order.
   * @param {string | null} input
   */
  function send(input, { isConfirmed = false } = {}) {
    queue = queue.then(async () => {
      if (signal.aborted || !setup || (input && isDialogOpen())) return;
      if (input === "reset" && shown?.resetQuestion && !isConfirmed) {
        confirmReset(shown.resetQuestion, () => send(input, { isConfirmed: true }));
        return;
      }
      const answer = await call("console", { input, revision: shown?.revision ?? 0 });
      if (signal.aborted) return;
      if ("error" in answer) put(advice, html("em", {}, answer.error));
      else draw(answer, setup.palette);
      clearTimeout(timer);
      timer = setTimeout(send, "moving" in answer && answer.moving ? MOVING_MS : RESTING_MS, null);
    });
  }

  /**
   * @param {ConsoleFrame} frame
   * @param {string[]} palette
   */
  function draw(frame, palette) {
    television.draw(frame.pixels, palette);
    playTones(frame.tones);
    if (frame.words && frame.words !== shown?.words) {
      television.canvas.ariaLabel = frame.words;
      announce(frame.words);
    }
    if (frame.hasNotice && frame.advice !== shown?.advice) announce(frame.advice);
    put(advice, frame.hasNotice ? html("em", {}, frame.advice) : frame.advice);
    swapKey.dataset.key = keySign("swap");
    for (const label of labellers) label(frame);
    shown = frame;
  }

  const deck = html(
    "section",
    { class: "deck", "aria-label": "Console" },
    BUTTONS.map(([input, label]) => control(input, label, `Button ${label}`)),
    button({ class: "swap" }, swap, "Swap controllers", swapKey),
  );
  const message = html("p", { class: "message" }, advice, padNotice);
  put(root, television.root, message, controller("L", "Left"), deck, controller("R", "Right"));

  const reportUnknown = (/** @type {boolean} */ isConnected) =>
    padNotice.toggleAttribute("hidden", !isConnected);
  watchGamepads({ sides: () => (swapped.get() ? "RL" : "LR"), send, reportUnknown }, signal);
  call("console/setup").then((answer) => {
    if ("error" in answer) put(advice, html("em", {}, answer.error));
    else setup = answer;
    send(null);
  });

  return {
    guide: () => [...(setup?.guide ?? []), GAMEPAD_HELP],
    press(key, event) {
      const input = Object.keys(keys()).find((name) => keys()[name] === key);
      if (!input) return false;
      if (event.repeat || isBounce(input, event)) return true;
      if (input === "swap") swap();
      else send(input);
      return true;
    },
  };
}
