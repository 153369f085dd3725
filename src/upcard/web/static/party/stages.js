// What fills the big screen: the felt and its scoreboard, or the Videocart's picture and buttons.

import { html, put } from "../shared/dom.js";
import { isRepeat } from "../shared/repeats.js";
import { makeFelt } from "../table/felt.js";
import { drawScoreboard } from "../table/scoreboard.js";
import { BUTTONS, confirmReset, showEffect } from "../videocart/controls.js";
import { makeTelevision } from "../videocart/television.js";

/** @typedef {{ parts: Element[], show: PartyScreen["show"], showView?: (view: ShownTable) => void }} Stage */

/**
 * @param {PartySetup} setup
 * @param {AbortSignal} signal
 * @returns {Stage}
 */
export function tableStage(setup, signal) {
  const felt = makeFelt({ rules: setup, signal: signal });
  const scores = html("div", { class: "scores" });
  let still = true;
  return {
    parts: [felt.root, scores],
    showView: felt.show,
    show({ room }) {
      put(scores, drawScoreboard(room));
      felt.show(room.view, { still });
      still = false;
    },
  };
}

/**
 * @param {PartySetup} setup
 * @param {PartySend} act
 * @param {AbortSignal} signal
 * @returns {Stage}
 */
export function consoleStage(setup, act, signal) {
  const television = makeTelevision(signal);
  const holders = ["Left", "Right"].map((side) => ({ side, name: html("bdi") }));
  /** @type {string | null} */
  let resetQuestion = null;

  const buttons = BUTTONS.map(([input, label]) => {
    const push = () => act({ action: "button", button: input });
    /** @param {Event} event */
    function onclick(event) {
      if (isRepeat(event)) return;
      if (input === "reset" && resetQuestion) confirmReset(resetQuestion, push);
      else push();
    }
    const effect = html("b");
    return { input, effect, node: html("button", { "data-input": input, onclick }, label, " ", effect) };
  });
  const [left, right] = holders.map(({ side, name }) =>
    html("p", { class: "holder" }, html("small", {}, side), name),
  );
  const deck = html("section", { class: "deck", "aria-label": "Console" });
  put(
    deck,
    buttons.map(({ node }) => node),
  );

  return {
    parts: [html("div", { class: "cabinet" }, television.root, left, deck, right)],
    show({ room, host }) {
      resetQuestion = host.resetQuestion;
      television.draw(host.pixels, setup.palette);
      if (room.picture) television.canvas.ariaLabel = room.picture;
      for (const [side, { name }] of holders.entries()) name.textContent = room.holders[side] ?? "free";
      for (const { input, effect, node } of buttons) showEffect(node, effect, host.legend[input]);
    },
  };
}
