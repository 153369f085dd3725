// The Videocart page: shows the console's own picture, and sends it buttons and motions.

import { call } from "../shared/api.js";
import { announce, html, put } from "../shared/dom.js";
import { isDialogOpen } from "../shared/keyboard.js";
import { playTones } from "../shared/sound.js";
import { stored } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { BUTTONS, confirmReset, isBounce, MOTIONS, showEffect } from "./controls.js";
import { watchGamepads } from "./gamepads.js";
import { makeTelevision } from "./television.js";

const [MOVING_MS, RESTING_MS] = [50, 700];
/** @type {Record<string, string>} */
const KEY_SIGNS = { up: "↑", down: "↓", left: "←", right: "→" };
/** @type {Section} */
const GAMEPAD_HELP = [
  "Gamepads",
  "The first is the left controller and the second the right. Down pushes, up pulls, and left and right " +
    "twist. Start is button 1, Select is MODE, and the left face button is 3.",
];
const UNKNOWN_PAD = "A gamepad is not used, since the browser does not know its buttons.";

const swapped = stored("swapped", false);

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
      showEffect(node, effect, legend[input]);
      key.dataset.key = keySign(input) === input ? "" : keySign(input);
      node.ariaLabel = input in legend ? `${name}: ${legend[input]}` : name;
    });
    return node;
  }

  /** @type {(side: string, title: string) => HTMLElement} */
  function controller(side, title) {
    const controls = MOTIONS.map(({ motion, sign, words }) =>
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
      const answer = await call("videocart/tick", { input, revision: shown?.revision ?? 0 });
      if (signal.aborted) return;
      if ("error" in answer) put(advice, html("em", {}, answer.error));
      else draw(answer, setup.palette);
      clearTimeout(timer);
      timer = setTimeout(send, "isMoving" in answer && answer.isMoving ? MOVING_MS : RESTING_MS, null);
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
  call("videocart/setup", {}).then((answer) => {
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
