// Carries the page's requests to the worker that runs Python, in place of a server.

import { byId, html } from "../shared/dom.js";
import { keepUpToDate } from "./updates.js";

const UNSAVED = {
  refused: "This browser is not storing the game: its storage is full or turned off. You can play on.",
  apart: "Another tab has saved since this one could, so play here is not being stored.",
  unreadable: "and has been left as it is. You can play on, but nothing is stored.",
};

const worker = new Worker(new URL("game_worker.js", import.meta.url), { type: "module" });
/** @type {Map<number, (reply: object) => void>} */
const waiting = new Map();
let sent = 0;

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>}
 */
export function send(route, body) {
  const id = ++sent;
  worker.postMessage({ id, route, body });
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @param {FromGame} message */
function hear(message) {
  if ("reply" in message) {
    waiting.get(message.id)?.(message.reply);
    waiting.delete(message.id);
  } else if ("loaded" in message)
    document.getElementById("loaded")?.setAttribute("value", `${message.loaded}`);
  else if ("unsaved" in message) showUnsaved(message.unsaved, message.fault);
  else if ("failed" in message) dispatchEvent(new CustomEvent("failed", { detail: message.failed }));
  else if (message.news === "settled") keepUpToDate();
  else if (message.news === "stored") navigator.storage?.persist?.();
  else location.reload();
}

/**
 * @param {Unsaved} cause
 * @param {string} [fault] What is wrong with a save that is unreadable.
 */
function showUnsaved(cause, fault) {
  document.getElementById("unsaved")?.remove();
  if (!cause) return;
  const words =
    cause === "unreadable" ? `The save in this browser ${fault}, ${UNSAVED[cause]}` : UNSAVED[cause];
  const link = html("a", { href: "#backup" }, cause === "unreadable" ? "Restore a backup" : "Make a backup");
  byId("notice").before(html("p", { id: "unsaved", role: "alert" }, `${words} `, link));
}

worker.onmessage = ({ data }) => hear(data);
// A worker that was not fetched has no message. One that the browser could not read has.
worker.onerror = (event) => hear({ failed: event.message ? "too-old" : "unfetched" });
