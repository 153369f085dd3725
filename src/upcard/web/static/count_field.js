// Where a counter gives the running count: by typing, by arrows, or by buttons, as a phone's keypad has no minus.

import { html } from "./dom.js";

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

  /** @type {(face: string, label: string, onclick: () => void) => HTMLElement} */
  const key = (face, label, onclick) =>
    html("button", { class: "count-key", "aria-label": label, onclick }, face);

  return {
    parts: [
      key("±", "Change the sign", turnSign),
      key("▼", "Lower", () => add(-step)),
      field,
      key("▲", "Higher", () => add(step)),
    ],
    text: () => field.value,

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
      else if (/^([\d.+-]|backspace)$/.test(pressed)) {
        if (pressed === "backspace") field.value = field.value.slice(0, -1);
        else field.value = (/^[+-]$/.test(field.value) && /[\d.]/.test(pressed) ? field.value : "") + pressed;
        field.focus({ preventScroll: true });
        field.setSelectionRange(field.value.length, field.value.length);
      } else return false;
      return true;
    },
  };
}
