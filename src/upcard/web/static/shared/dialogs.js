// Dialogs that the game and a party both open.

import { html } from "./dom.js";
import { button, dialog } from "./widgets.js";

/**
 * Asks before something is lost. Enter declines.
 * @param {string} title
 * @param {string} question
 * @param {string} verb
 * @param {() => void} proceed
 */
export function confirm(title, question, verb, proceed, declining = "Cancel") {
  function agree() {
    close();
    proceed();
  }
  const keep = button({ class: "primary", autofocus: true }, () => close(), declining);
  const answers = html("div", { class: "answers" }, button({ class: "danger" }, agree, verb), keep);
  const { close } = dialog(title, "narrow", html("p", {}, question), answers);
}

/** @param {Section[]} sections */
export function entries(sections) {
  return sections.map(([heading, text]) => [html("dt", {}, heading), html("dd", {}, text)]);
}

export function playChipsNote() {
  return html("p", { class: "quiet" }, "Play chips only: no real money is involved.");
}

/**
 * @param {Section[]} sections
 * @param {import("./dom.js").Child} [opening]
 */
export function showGuide(sections, opening, title = "How to play") {
  const parts = [opening, html("dl", {}, entries(sections)), playChipsNote()];
  dialog(title, "wide", html("div", { class: "scrolls", tabindex: 0 }, parts));
}
