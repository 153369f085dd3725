// A past round on the felt, step by step, with the coach's word on each move.

import { call } from "../shared/api.js";
import { announce, html, put } from "../shared/dom.js";
import { grouped } from "../shared/text.js";
import { button, LOADING, pageQuery, problem } from "../shared/widgets.js";
import { coachSettings, drawAdvice } from "../table/coach.js";
import { makeFelt } from "../table/felt.js";

/** @type {Record<string, number>} */
const STEPS = { left: -1, backspace: -1, right: 1, space: 1, enter: 1 };

/**
 * @param {number} number
 * @param {string} [standard]
 */
export function replayLink(number, standard = coachSettings.get().standard) {
  const href = `#replay?number=${number}&standard=${standard}`;
  return html("a", { href, "aria-label": `Replay round ${number}` }, grouped(number));
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 */
export function replayPage(root, visit) {
  const query = pageQuery();
  const leave = () => (history.length > 1 ? history.back() : location.assign("#history"));
  const asked = { number: Number(query.get("number")), standard: query.get("standard") ?? undefined };
  const coming = call("review/round", /** @type {Routes["review/round"][0]} */ (asked));
  return showReplay(root, visit, asked.number, coming, leave);
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @param {number} number The round's.
 * @param {Promise<Replay | Refusal>} coming
 * @param {() => unknown} leave
 * @returns {Page}
 */
export function showReplay(root, visit, number, coming, leave) {
  const done = button({}, leave, "Done");
  let step = (/** @type {number} */ _by) => {};

  /** @param {Replay} round */
  function show({ title, legend, moments }) {
    const felt = makeFelt({ rules: { legend }, signal: visit.signal });
    const said = html("div", { class: "advice", tabindex: 0 });
    const coach = html("section", { class: "coach-words", "aria-label": "The coach's words" }, said);
    const [heading, message] = [html("p", { class: "house-rules" }), html("p", { class: "message" })];
    const back = html("button", { onclick: () => step(-1) }, "← Back");
    const next = html("button", { class: "primary", onclick: () => step(1) }, "Next →");
    const buttons = html("div", { class: "buttons" }, back, next, done);
    const controls = html("section", { class: "controls", "aria-label": "Steps" }, message, buttons);
    put(root, html("div", { class: "stage" }, heading, felt.root, coach, controls));

    let place = 0;
    step = (by) => {
      place = Math.max(0, Math.min(moments.length - 1, place + by));
      const { view, text, advice } = moments[place];
      put(heading, `Round ${number} at ${title} · step ${place + 1} of ${moments.length}`);
      put(message, text);
      put(said, advice && drawAdvice(advice));
      announce(`${text} ${advice?.words ?? ""}`);
      back.ariaDisabled = String(place === 0);
      next.ariaDisabled = String(place === moments.length - 1);
      felt.show(view, { still: by !== 1 });
    };
    // It opens at what there is to learn from: the first mistake, or else the first move.
    const mistake = moments.findIndex(({ advice }) => advice?.isMistake);
    step(mistake >= 0 ? mistake : moments.findIndex(({ advice }) => advice));
  }

  put(root, html("p", { class: "panel quiet" }, LOADING));
  coming.then((round) => {
    if ("error" in round)
      put(root, html("div", { class: "panel" }, problem(round.error), html("p", {}, done)));
    else if (!visit.signal.aborted) show(round);
  });

  return {
    keysHelp: ["Keys", "The left and right arrows step through the round."],
    press(key) {
      if (Object.hasOwn(STEPS, key)) step(STEPS[key]);
      return Object.hasOwn(STEPS, key);
    },
  };
}
