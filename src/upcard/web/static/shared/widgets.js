// Small parts that several pages use.

import { html } from "./dom.js";
import { focusGame } from "./keyboard.js";
import { isRepeat, joinsRun } from "./repeats.js";

/** @import { Attributes, Children } from "./dom.js" */

export const LOADING = "Working it out.";

/**
 * A button that takes a double tap as one.
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {Children} children
 */
export function button(attributes, action, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => isRepeat(event) || action();
  return html("button", { type: "button", ...attributes, onclick }, children);
}

/**
 * A button that may be tapped in quick runs, together with the others of its `run`.
 * @param {string} run
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {Children} children
 */
export function runButton(run, attributes, action, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => joinsRun(run, event) && action();
  return html("button", { type: "button", ...attributes, onclick }, children);
}

/** @param {[value: string, text: string][]} entries */
export function options(entries) {
  return entries.map(([value, text]) => html("option", { value }, text));
}

/**
 * @param {string} label
 * @param {Record<string, string>} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function labelledList(label, choices, chosen, choose) {
  const list = html("select", {}, options(Object.entries(choices)));
  list.value = chosen;
  list.onchange = () => choose(list.value);
  return html("label", {}, label, list);
}

/**
 * Opens at its top, and gives the keys back to the game as it closes.
 * @param {string} title
 * @param {"narrow" | "wide"} width
 * @param {Children} children
 */
export function dialog(title, width, ...children) {
  function close() {
    box.close();
    box.remove();
    focusGame();
  }
  const closer = button({ class: "close", "aria-label": "Close" }, close, "×");
  const box = html("dialog", { class: width, "aria-label": title }, html("h2", {}, title), children, closer);
  box.oncancel = close;
  box.onclose = () => box.isConnected && close();
  // A doubled tap or Enter must not press what has just come up under it.
  let isUntouched = true;
  box.addEventListener("click", (event) => {
    isUntouched &&= isRepeat(event);
    if (isUntouched) event.preventDefault();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && isRepeat(event)) event.preventDefault();
  });
  document.body.append(box);
  box.showModal();
  return { box, close };
}

/**
 * @param {string} value
 * @param {string} caption
 */
export function figure(value, caption) {
  return html("p", { class: "figure" }, html("b", {}, value), caption);
}

/**
 * @param {string[]} columns
 * @param {Children} rows
 */
export function listing(columns, ...rows) {
  const headings = columns.map((text) => html("th", { scope: "col" }, text));
  return html("table", { class: "listing" }, html("tr", {}, headings), rows);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What follows the page's name in the address. */
export function pageQuery() {
  return new URLSearchParams(location.hash.split("?")[1]);
}

/** @param {string} text */
export function problem(text) {
  return html("p", { class: "problem", role: "alert" }, text);
}

/** @param {TableRules} rules */
export function houseRules(rules) {
  return html("p", { class: "house-rules" }, rules.line.join(" · "));
}
