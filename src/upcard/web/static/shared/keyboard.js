// Whose a key is: a dialog's, a control's, or the game's.
//
// A browser leaves the focus on whatever was last used, where a letter meant as a move picks from a list and
// Enter presses a button again. So a control keeps keys only while someone is working it by keyboard.

import { byId } from "./dom.js";

/** @type {Record<string, string>} */
const KEY_NAMES = { arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right", " ": "space" };
const LIST_KEYS = ["up", "down", "left", "right", "home", "end", "pageup", "pagedown", "space"];
const BROWSER_KEYS = /^(tab|shift|f\d+)$/;
const BUTTONS = "button, a, summary";
const KNOWS_OPEN_LISTS = CSS.supports("selector(:open)");

let cameByPointer = false;
// Arrows step through a closed list, and change it at each step.
let isSteppingThroughList = false;

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

function isMenuOpen() {
  return document.querySelector("nav [aria-expanded=true]") !== null;
}

export function focusGame() {
  byId("main").focus({ preventScroll: true });
}

/** @param {HTMLElement} control It keeps its keys until Enter or Escape. */
export function focusControl(control) {
  cameByPointer = false;
  control.focus();
}

/** @param {Element} control */
function isOpenList(control) {
  return KNOWS_OPEN_LISTS && control.matches("select:open");
}

/**
 * @param {Element} control
 * @param {string} key
 */
function keeps(control, key) {
  if (control.matches("input:not([inputmode=numeric])")) return key !== "escape";
  if (isOpenList(control)) return true;
  if (cameByPointer) return false;
  if (control.matches("select, [tabindex='0']")) return LIST_KEYS.includes(key);
  return control.matches(BUTTONS) && ["enter", "space"].includes(key);
}

/** @param {(key: string, event: KeyboardEvent) => boolean} press Says whether the game used the key. */
export function sendKeysTo(press) {
  addEventListener("keydown", (event) => {
    const key = KEY_NAMES[event.key.toLowerCase()] ?? event.key.toLowerCase();
    const control = /** @type {Element} */ (event.target);
    if (key === "tab") cameByPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey || BROWSER_KEYS.test(key)) return;
    if (isDialogOpen() || control.closest("dialog") || isMenuOpen()) return;

    const isList = control.matches("select");
    if (keeps(control, key)) {
      isSteppingThroughList = isList && key !== "space" && !isOpenList(control);
      return;
    }
    const leavesControl = key === "escape" || (key === "enter" && isList && !cameByPointer);
    if (leavesControl || isList || (cameByPointer && control.matches(BUTTONS))) focusGame();
    if ((!leavesControl && press(key, event)) || isList) event.preventDefault();
  });

  addEventListener("keyup", () => {
    isSteppingThroughList = false;
  });
  addEventListener("pointerdown", () => {
    cameByPointer = true;
  });
  addEventListener("change", ({ target }) => {
    if (target === document.activeElement && !isSteppingThroughList && !isDialogOpen()) focusGame();
  });
}
