// The question being asked and its answers, each a button with a key. The table and the drill share it.

import { html, put } from "./dom.js";
import { focusGame } from "./keyboard.js";
import { isRepeat } from "./repeats.js";
import { button } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} key
 * @property {() => unknown} run
 * @property {boolean} [isMain] It answers the question, and gets a large button.
 * @property {boolean} [onlyCycles] It steps through the fields' own buttons, so it has none, and may be pressed in runs.
 */

/** @param {string} name */
export function makePanel(name) {
  const message = html("p", { class: "message" });
  const buttons = html("div", { class: "buttons" });
  const root = html("section", { class: "controls", "aria-label": name }, message, buttons);
  /** @type {Choice[]} */
  let offered = [];

  /** @param {Choice} choice */
  function choiceButton(choice) {
    const { label, key, isMain } = choice;
    return button(
      { class: isMain && "primary", "aria-keyshortcuts": key },
      () => offered.includes(choice) && choice.run(),
      label,
      html("kbd", { "aria-hidden": "true" }, key),
    );
  }

  return {
    root,

    /**
     * @param {string} words
     * @param {(string | null | undefined)[]} notices These come first, and stand out.
     */
    say(words, ...notices) {
      const marked = notices.map((notice) => notice && html("em", {}, `${notice} `));
      put(message, marked, words);
    },

    /**
     * @param {Choice[]} choices
     * @param {Child} [fields] What the main choices act on, such as a bet.
     */
    offer(choices, fields) {
      const focused = /** @type {HTMLElement} */ (document.activeElement);
      const hadFocus = buttons.contains(focused);
      offered = choices;
      const main = choices.filter((choice) => choice.isMain).map(choiceButton);
      const others = choices.filter((choice) => !choice.isMain && !choice.onlyCycles).map(choiceButton);
      put(buttons, fields, main, others.length > 0 && html("div", { class: "other-choices" }, others));
      if (hadFocus && focused.isConnected) focused.focus({ preventScroll: true });
      else if (hadFocus) focusGame();
    },

    /** Take no more answers, but leave the buttons in place until the next question comes. */
    lock() {
      offered = [];
    },

    /**
     * @param {string} key
     * @param {KeyboardEvent} event
     */
    press(key, event) {
      const choice = offered.find((each) => each.key === key);
      if (choice && (choice.onlyCycles || !isRepeat(event))) choice.run();
      return choice !== undefined;
    },
  };
}
