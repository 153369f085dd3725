// The Videocart's buttons and motions, for its own page and for a party's.

import { confirm } from "../shared/dialogs.js";
import { isRepeat, joinsRun } from "../shared/repeats.js";

/** `key` works a phone's controller. The console's page has its keys from the server. */
export const MOTIONS = [
  { motion: "pull", sign: "▲", words: "Pull up", key: "up" },
  { motion: "ccw", sign: "↶", words: "Twist left", key: "left" },
  { motion: "cw", sign: "↷", words: "Twist right", key: "right" },
  { motion: "push", sign: "▼", words: "Push down", key: "down" },
];
export const BUTTONS = [
  ["reset", "RESET"],
  ["1", "1"],
  ["2", "2 MODE"],
  ["3", "3"],
  ["4", "4"],
];

/**
 * Twists and MODE are meant to be pressed in runs; a doubled push or pull would answer the next prompt.
 * @param {string} input
 * @param {Event} event
 */
export function isBounce(input, event) {
  return input.endsWith("cw") || input === "2" ? !joinsRun("dials", event) : isRepeat(event);
}

/**
 * Writing only what has changed keeps a click that is under way on its element.
 * @param {Element} control
 * @param {Element} effect The part of it that says what it does now.
 * @param {string} [words] Left out, it does nothing.
 */
export function showEffect(control, effect, words) {
  if (effect.textContent !== (words ?? "")) effect.textContent = words ?? "";
  control.classList.toggle("live", words !== undefined);
}

/**
 * @param {string} question
 * @param {() => void} reset
 */
export function confirmReset(question, reset) {
  confirm("RESET?", question, "Reset", reset, "Keep playing");
}
