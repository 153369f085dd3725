// A phone as one of the Videocart's hand controllers. Someone without one watches the picture.

import { html, put } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { isBounce, MOTIONS, showEffect } from "../videocart/controls.js";
import { makeTelevision } from "../videocart/television.js";
import { clock } from "./clock.js";
import { setHeading, whenChanged } from "./shell.js";

const SIDES = ["Left controller", "Right controller"];

/**
 * @param {PartySetup} setup
 * @param {PartySend} act
 * @param {AbortSignal} signal
 * @returns {PartyScreen & { root: HTMLElement }}
 */
export function controllerScreen(setup, act, signal) {
  const television = makeTelevision(signal);
  const message = html("p", { class: "message" });
  const extra = html("div", { class: "extra" });

  /**
   * @param {string} motion
   * @param {Event} event
   */
  function move(motion, event) {
    if (!isBounce(motion, event)) act({ action: "motion", motion });
  }

  const controls = MOTIONS.map(({ motion, sign, words }) => {
    const effect = html("b");
    const onclick = (/** @type {Event} */ event) => move(motion, event);
    const label = html("span", {}, html("i", { "aria-hidden": "true" }, sign), words);
    return {
      motion,
      effect,
      node: html("button", { "data-input": `own.${motion}`, onclick }, label, " ", effect),
    };
  });
  const grip = html("section", { class: "controller", "aria-label": "Your controller" });
  put(
    grip,
    controls.map(({ node }) => node),
  );
  const words = html("div", { class: "words" }, clock, message);
  const root = html("div", { class: "page controller-page" }, television.root, words, grip, extra);

  const paint = whenChanged((/** @type {string} */ pixels) => television.draw(pixels, setup.palette));
  const offer = whenChanged((/** @type {Offer[]} */ [{ action, label, isMain }]) =>
    put(
      extra,
      button({ class: isMain && "primary" }, () => act({ action }), label),
    ),
  );

  return {
    root,
    refuse: (refusal) => put(message, html("em", {}, refusal)),

    show({ room, you }) {
      setHeading(you.name, you.place === null ? "Watching" : SIDES[you.place]);
      paint(room.pixels);
      if (room.picture) television.canvas.ariaLabel = room.picture;
      const awaited = room.guests.filter(({ isAwaited }) => isAwaited).map(({ name }) => name);
      const isOthersTurn = room.picture && awaited.length > 0 && !awaited.includes(you.name);
      const waiting = isOthersTurn ? `Waiting for ${awaited.join(" and ")}.` : room.words;
      put(message, room.news && html("em", {}, `${room.news} `), you.words || waiting);
      grip.hidden = you.place === null;
      for (const { motion, effect, node } of controls) showEffect(node, effect, you.legend[motion]);
      offer(you.offers);
    },

    press(key, event) {
      const found = MOTIONS.find((each) => each.key === key);
      if (found && !event.repeat && !grip.hidden) move(found.motion, event);
      return found !== undefined;
    },
  };
}
