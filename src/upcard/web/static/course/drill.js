// Strategy flash cards, beside the heat map of what has been learnt.

import { call } from "../shared/api.js";
import { announce, html, put } from "../shared/dom.js";
import { drawGrids, drawLegend } from "../shared/grids.js";
import { makePanel } from "../shared/panel.js";
import { sound } from "../shared/sound.js";
import { stored } from "../shared/storage.js";
import { houseRules, LOADING, labelledList } from "../shared/widgets.js";
import { makeFelt } from "../table/felt.js";
import { learnerButton } from "./learner.js";

/** @import { Choice } from "../shared/panel.js" */

const kind = stored("drill", "all");

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function drillPage(root, visit) {
  const { game, rules, signal } = visit;
  const felt = makeFelt(visit);
  const panel = makePanel("Your answer");
  const [score, map] = [html("p", { class: "score" }), html("div")];
  const legend = html("div");
  const [kinds, who, why] = [html("div"), html("span"), html("div", { class: "advice" })];
  let explained = 0;
  panel.root.querySelector(".message")?.after(why);
  const heading = html("div", { class: "lesson-top" }, html("h2", {}, "What you know"), who);
  put(
    root,
    html("div", { class: "stage" }, houseRules(rules), felt.root, panel.root),
    html("aside", { class: "panel" }, heading, kinds, map, legend),
  );
  felt.root.append(score);

  /**
   * @param {string} notice
   * @param {string} words
   * @param {Choice[]} choices
   * @param {DrillProgress} [progress]
   */
  function show(notice, words, choices, progress) {
    if (signal.aborted) return;
    if (progress) {
      put(score, progress.score);
      put(who, learnerButton(progress.learner, nextCard));
      put(map, drawGrids(progress.grids));
      put(
        legend,
        drawLegend(Object.entries(progress.grades).map(([kind, text]) => ({ kind, text, words: kind }))),
      );
    }
    panel.say(words, notice, progress?.warning && `Not saved. ${progress.warning}`);
    panel.offer(choices);
    announce(`${notice} ${words}`.trim());
  }

  /** @param {string} chosen */
  function chooseKind(chosen) {
    kind.set(chosen);
    nextCard();
  }

  /** @param {string} label */
  const goOn = (label) => [{ label, key: "enter", isMain: true, run: () => nextCard() }];

  async function nextCard(notice = "", { reopen = false } = {}) {
    panel.lock();
    explained = 0;
    put(why);
    const asked = await call("course/card", { game, kind: kind.get(), reopen });
    if ("error" in asked) return show(asked.error, "", goOn("Try again"));
    if (!kinds.firstChild) put(kinds, labelledList("Drill", asked.kinds, asked.kind, chooseKind));
    const choices = asked.offers.map((offer) => ({ ...offer, run: () => answer(asked.question, offer) }));
    panel.root.classList.remove("is-mistake");
    show(notice, asked.words, choices, asked.progress);
    felt.show(asked.view);
  }

  /**
   * @param {number} question
   * @param {Offer} offer
   */
  async function answer(question, { move }) {
    if (!move) return;
    panel.lock();
    const result = await call("course/answer", { question, move });
    if ("error" in result) return nextCard(result.error);
    sound(result.isRight ? "chip" : "lose");
    if (result.isRight) return nextCard(result.words);
    show(result.words, "", goOn("Next"), result.progress);
    panel.root.classList.add("is-mistake");
    explained = question;
    const advice = await call("course/why", { question, move });
    if (explained === question && !("error" in advice)) put(why, advice.words);
  }

  panel.say(LOADING);
  nextCard("", { reopen: true });
  return { press: panel.press };
}
