// A first visit: three games, each with a picture and a line. One tap starts it.

import { call } from "../shared/api.js";
import { card, chipStack } from "../shared/cards.js";
import { playChipsNote } from "../shared/dialogs.js";
import { html, put } from "../shared/dom.js";
import { problem } from "../shared/widgets.js";
import { makeScreen } from "../videocart/television.js";

/** @type {Record<string, string[]>} */
const HANDS = { uptime: ["Qd", "As"], classic: ["Ah", "Ks"] };

/**
 * @param {HTMLElement} root
 * @returns {Page}
 */
export function welcomePage(root) {
  /** @type {HTMLElement[]} */
  let links = [];

  /** @param {Welcome} welcome */
  function show({ games, pixels, palette }) {
    const screen = makeScreen();
    screen.draw(pixels, palette);
    links = games.map(({ game, title, blurb, theme }) => {
      const scene = game ? [HANDS[game].map(card), chipStack(130)] : screen.canvas;
      const picture = html("span", { class: "scene", "data-theme": theme, "aria-hidden": "true" }, scene);
      const href = game ? `#table?game=${game}` : "#videocart";
      return html("a", { href }, picture, html("span", {}, html("b", {}, title), " ", blurb));
    });
    put(root, html("h2", {}, "Choose a game"), html("div", { class: "first-games" }, links), playChipsNote());
  }

  call("welcome/games", {}).then((welcome) =>
    "error" in welcome ? put(root, problem(welcome.error)) : show(welcome),
  );
  return {
    press(key) {
      links[Number(key) - 1]?.click();
      return Number(key) - 1 in links;
    },
  };
}
