// The bet being made up, by digits, arrows or chips, and any side bets. Each player's is kept until it is placed.

import { chipFace } from "../shared/cards.js";
import { html, put } from "../shared/dom.js";
import { sound } from "../shared/sound.js";
import { grouped } from "../shared/text.js";
import { runButton } from "../shared/widgets.js";

/** @import { Child } from "../shared/dom.js" */

const MAIN = { name: "bet", title: "Hand" };
const RUN = "bet";

/** @param {string} text What chips and arrows add to, and a circle shows. The server reads the bet itself. */
function shownAmount(text) {
  return Number(text.replace(/,(?=\d{3})/g, "")) || 0;
}

/** @param {{ name: string, title: string }[]} sideBets */
export function makeBetSlip(sideBets) {
  const chips = html("div", { class: "chips" });
  const field = html("input", { type: "text", inputmode: "numeric", autocomplete: "off" });
  const circles = [MAIN, ...sideBets].map(({ name, title }) => {
    const amount = html("b");
    return {
      name,
      title,
      amount,
      button: runButton(RUN, {}, () => choose(name), title, " ", amount),
    };
  });
  /** @type {Map<string, Record<string, string>>} What each player has put in each circle. */
  const drafts = new Map();
  /** @type {Record<string, BetCircle>} */
  let limits = {};
  /** @type {Map<string, HTMLElement>} The side bets' circles on the felt, by name. */
  const onFelt = new Map();
  let player = "";
  let chosen = MAIN.name;

  const typed = (/** @type {string} */ circle) => drafts.get(player)?.[circle];
  const text = (/** @type {string} */ circle) => typed(circle) ?? String(limits[circle].suggested);
  const current = () => shownAmount(text(chosen));

  function draw() {
    if (field.value !== text(chosen)) field.value = text(chosen);
    const digits = Math.max(field.value.length, grouped(limits[MAIN.name].max).length);
    field.style.setProperty("--digits", String(digits));
    for (const { name, title, amount, button } of circles) {
      amount.textContent = text(name) || "0";
      button.ariaPressed = String(name === chosen);
      if (name === chosen) field.ariaLabel = name === MAIN.name ? "Bet" : `Bet on ${title}`;
    }
    for (const [name, circle] of onFelt) drawOnFelt(name, circle);
  }

  /**
   * The last round's result stays in a circle until the player turns to it.
   * @param {string} name
   * @param {HTMLElement} circle
   */
  function drawOnFelt(name, circle) {
    circle.ariaPressed = String(name === chosen);
    if (name !== chosen && typed(name) === undefined) return;
    const amount = shownAmount(text(name));
    circle.className = `circle ${amount ? "level" : "empty"}`;
    circle.querySelector("b")?.remove();
    if (amount > 0) circle.append(html("b", {}, grouped(amount)));
  }

  /** @param {string} written */
  function write(written) {
    drafts.set(player, { ...drafts.get(player), [chosen]: written });
    draw();
  }

  /** @param {string} circle */
  function choose(circle) {
    chosen = circle;
    draw();
    selectIfFocused();
  }

  /** So that the next digit starts a new amount. */
  function selectIfFocused() {
    if (document.activeElement === field) field.select();
  }

  /** @param {number} amount */
  function moveTo(amount, least = limits[chosen].min) {
    write(String(Math.max(least, Math.min(limits[chosen].max, amount))));
    selectIfFocused();
    sound("chip");
  }

  /** @param {number} value The first chip starts a new bet, as the first digit typed does. */
  function chipButton(value) {
    const add = () => moveTo(value + (typed(chosen) === undefined ? 0 : current()), 0);
    const label = `Add ${grouped(value)} to the bet`;
    return runButton(RUN, { class: `chip chip-${value}`, "aria-label": label }, add, chipFace(value));
  }

  /** @param {string} written */
  function startTyping(written) {
    write(written);
    field.focus({ preventScroll: true });
    field.setSelectionRange(written.length, written.length);
  }

  field.oninput = () => write(field.value);
  field.onfocus = () => field.select();
  const clear = runButton(RUN, { class: "clear", "aria-label": "Clear" }, () => write(""), "⌫");
  const circleRow = html(
    "div",
    { class: "slip-circles", role: "group", "aria-label": "Where the chips go" },
    circles.map(({ button }) => button),
    html("kbd", { "aria-hidden": "true" }, "b"),
  );

  return {
    parts: [sideBets.length > 0 && circleRow, chips, field],

    /**
     * @param {string} name
     * @param {Pick<TableStatus, "bet" | "sideBets">} state
     */
    askFor(name, state) {
      if (name !== player) chosen = MAIN.name;
      player = name;
      limits = { [MAIN.name]: state.bet, ...state.sideBets };
      put(chips, state.bet.chips.map(chipButton), clear);
      draw();
    },

    /** @param {string} number Typed before the slip was on show. */
    takeTyped: (number) => /^\d/.test(number) && startTyping(number),

    /**
     * A side bet's circle on the felt. A tap sends the chips there, and a tap on the hand sends them back.
     * @param {number} place Among the side bets.
     * @param {string} look
     * @param {Child} content
     */
    feltCircle(place, look, content) {
      const { name } = sideBets[place];
      const prefix = html("span", { class: "unseen" }, "Circle for ");
      const circle = runButton(RUN, { class: look, tabindex: -1 }, () => choose(name), prefix, content);
      onFelt.set(name, circle);
      drawOnFelt(name, circle);
      return circle;
    },

    isOnShow: () => field.isConnected,
    chooseHand: () => choose(MAIN.name),

    nextCircle() {
      const place = circles.findIndex(({ name }) => name === chosen);
      choose(circles[(place + 1) % circles.length].name);
    },

    /** Each amount as it was typed. */
    wager() {
      const written = (/** @type {string} */ circle) => text(circle).trim() || "0";
      const side = Object.fromEntries(sideBets.map(({ name }) => [name, written(name)]));
      return { amount: written(MAIN.name), side };
    },

    /** @param {string} name */
    forget(name) {
      drafts.delete(name);
      chosen = MAIN.name;
      field.blur();
    },

    /**
     * @param {string} name
     * @param {string} newName
     */
    rename(name, newName) {
      const draft = drafts.get(name) ?? {};
      drafts.delete(name);
      drafts.set(newName, draft);
    },

    /**
     * @param {string} key
     * @param {KeyboardEvent} event
     */
    press(key, event) {
      if (!field.isConnected) return false;
      const { steps } = limits[chosen];
      if (Object.hasOwn(steps, key)) moveTo(current() + steps[key]);
      // A stray letter is swallowed, and the field does its own editing.
      else if (event.target === field) return /^[a-z]$/.test(key);
      else if (/^\d$/.test(key)) startTyping(key);
      else if (key === "backspace") startTyping(field.value.slice(0, -1));
      else return false;
      return true;
    },
  };
}
