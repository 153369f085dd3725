// The table of a game that ends after so many rounds: a match, or a challenge.

import { html, put } from "../shared/dom.js";
import { tablePage } from "./page.js";

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @param {import("./client.js").TableServer} server
 * @param {HTMLElement} panel It says what the game is.
 * @param {() => void} showResult
 */
export function setRoundsTable(root, visit, server, panel, showResult) {
  const verdicts = html("p", { class: "count round-number" });
  /** @param {TableStatus | null} state */
  const show = (state) => state && put(verdicts, state.progress);
  root.classList.add("table-page");
  return tablePage(root, visit, { server, panel, verdicts, show, showResult });
}

/**
 * A page that shows one part after another. Each part has a signal that tells it when it has been left.
 * @param {HTMLElement} root
 * @param {Visit} visit
 */
export function makeParts(root, visit) {
  const look = root.className;
  let leaving = new AbortController();
  /** @type {Page} */
  const page = {};
  visit.signal.addEventListener("abort", () => leaving.abort());
  return {
    page,

    /** @param {(visit: Visit) => Page} draw */
    show(draw) {
      if (visit.signal.aborted) return;
      leaving.abort();
      leaving = new AbortController();
      root.className = look;
      Object.assign(
        page,
        { press: undefined, keysHelp: undefined },
        draw({ ...visit, signal: leaving.signal }),
      );
    },

    /** @param {import("../shared/dom.js").Children} children */
    say(...children) {
      this.show(() => {
        put(root, html("section", { class: "panel ending" }, children));
        return {};
      });
    },
  };
}
