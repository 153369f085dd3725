// Where a counter gives the running count: by typing, by arrows, or by buttons, as a phone's keypad has no minus.

import { html } from "../shared/dom.js";
import { runButton } from "../shared/widgets.js";

/** @param {number} step The smallest amount by which the count can change. */
export function makeCountField(step, name = "Running count") {
  const field = html("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    class: "count-field",
    "aria-label": name,
  });
  /** @type {Record<string, number>} */
  const steps = { up: step, right: step, down: -step, left: -step };

  /** @param {number} change */
  function add(change) {
    const count = (Number(field.value.replace(",", ".")) || 0) + change;
    field.value = count > 0 ? `+${count}` : String(count);
  }

  function turnSign() {
    field.value = (field.value.startsWith("-") ? "" : "-") + field.value.replace(/^[+-]/, "");
  }

  /** @type {(face: string, label: string, action: () => void) => HTMLElement} */
  const key = (face, label, action) =>
    runButton("count", { class: "count-key", "aria-label": label }, action, face);

  /** @param {string} written */
  function startTyping(written) {
    field.value = written;
    field.focus({ preventScroll: true });
    field.setSelectionRange(written.length, written.length);
  }

  return {
    parts: [
      key("±", "Change the sign", turnSign),
      key("▼", "Lower", () => add(-step)),
      field,
      key("▲", "Higher", () => add(step)),
    ],
    text: () => field.value,

    /** @param {string} typed Before the field was on show. */
    takeTyped: (typed) => typed && startTyping(typed),

    clear() {
      field.value = "";
      field.blur();
    },

    /**
     * @param {string} pressed
     * @param {KeyboardEvent} event
     */
    press(pressed, event) {
      if (!field.isConnected) return false;
      if (Object.hasOwn(steps, pressed)) add(steps[pressed]);
      // A stray letter is swallowed, and the field does its own editing.
      else if (event.target === field) return /^[a-z]$/.test(pressed);
      else if (pressed === "backspace") startTyping(field.value.slice(0, -1));
      else if (/^[+-]$/.test(field.value) && /^[\d.]$/.test(pressed)) startTyping(field.value + pressed);
      else if (/^[\d.+-]$/.test(pressed)) startTyping(pressed);
      else return false;
      return true;
    },
  };
}
