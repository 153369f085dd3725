// The course. The server says what each sheet holds: the contents, something to read, or a hand.

import { call } from "../shared/api.js";
import { announce, byId, html, put } from "../shared/dom.js";
import { drawGrids } from "../shared/grids.js";
import { focusGame } from "../shared/keyboard.js";
import { makePanel } from "../shared/panel.js";
import { sound } from "../shared/sound.js";
import { button, LOADING } from "../shared/widgets.js";
import { makeFelt } from "../table/felt.js";
import { learnerButton } from "./learner.js";

/**
 * @param {ShownSheet} sheet
 * @param {(lesson: number) => unknown} open
 */
function drawContents({ paragraphs, entries, resultHeading }, open) {
  const items = entries.map(({ number, title, result, isPassed, isNext }) => {
    const mark = isPassed
      ? html("span", { role: "img", "aria-label": `${number}, passed` }, "✓")
      : `${number}`;
    const parts = [html("b", {}, mark), html("span", {}, title), html("small", {}, result)];
    const attributes = { class: isPassed && "passed", "aria-current": isNext && "step" };
    return html(
      "li",
      {},
      button(attributes, () => open(number), parts),
    );
  });
  return [
    html("p", {}, paragraphs[0][1]),
    html("p", { class: "quiet unit" }, resultHeading),
    html("ol", { class: "lessons" }, items),
  ];
}

/** @param {ShownSheet} sheet */
function drawReading({ remark, rules, paragraphs, excerpt }) {
  const terms = paragraphs.map(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]);
  const chart = excerpt && [drawGrids(excerpt.grids), html("p", { class: "quiet" }, excerpt.key)];
  return [
    remark && html("p", { class: "passed" }, remark),
    rules.map((rule) => html("p", { class: "thumb" }, rule)),
    html("dl", {}, terms),
    chart,
  ];
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function learnPage(root, visit) {
  const felt = makeFelt(visit);
  const panel = makePanel("Your choice");
  const top = html("div", { class: "lesson-top" });
  const reading = html("div", {
    class: "panel reading",
    role: "region",
    "aria-label": "Lesson",
    tabindex: 0,
  });
  const stage = html("div", { class: "stage" }, top, reading, panel.root);
  put(root, html("div", { class: "drill-page" }, stage));

  /** @param {{ sheet?: number, key?: string, lesson?: number }} step */
  async function take(step = {}) {
    panel.lock();
    const sheet = await call("course/step", { game: visit.game, ...step });
    if (visit.signal.aborted) return;
    if (!("error" in sheet)) return show(sheet);
    panel.say("", sheet.error);
    panel.offer([{ label: "Try again", key: "enter", isMain: true, run: () => take() }]);
  }

  /** @param {ShownSheet} sheet */
  function show(sheet) {
    const { view, entries, remark, prompt, warning } = sheet;
    const isContents = entries.length > 0;
    put(top, html("h2", {}, sheet.heading), isContents && learnerButton(sheet.learner, take));
    const [wanted, other] = view ? [felt.root, reading] : [reading, felt.root];
    if (other.isConnected) other.replaceWith(wanted);
    stage.classList.toggle("is-reading", !view);
    stage.classList.toggle("is-mistake", sheet.isMistake);
    panel.say(prompt, sheet.notice, view && remark, warning && `Not saved. ${warning}`);
    panel.offer(sheet.options.map((option) => ({ ...option, run: () => follow(sheet, option) })));

    if (view) felt.show(view);
    else put(reading, isContents ? drawContents(sheet, (lesson) => take({ lesson })) : drawReading(sheet));
    reading.scrollTop = 0;
    reading.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    byId("main").scrollTo(0, 0);
    if (document.activeElement === document.body) focusGame();
    if (remark) sound(sheet.isMistake ? "lose" : "chip");
    const read = [...sheet.rules, ...sheet.paragraphs.map(([, text]) => text)];
    announce([remark, view ? "" : `${sheet.heading}.`, ...read, prompt].join(" ").trim());
  }

  /**
   * @param {ShownSheet} sheet
   * @param {Option} option
   */
  function follow(sheet, { key, leads }) {
    if (leads === "table") sitDown();
    else if (leads) location.hash = leads;
    else take({ sheet: sheet.number, key });
  }

  async function sitDown() {
    const seated = await call("course/sit", { game: visit.game });
    if (visit.signal.aborted) return;
    if ("error" in seated) panel.say("", seated.error);
    else location.hash = "table";
  }

  /** @type {Record<string, number>} */
  const scrolls = { up: -60, down: 60, pageup: -300, pagedown: 300 };

  put(reading, html("p", { class: "quiet" }, LOADING));
  stage.classList.add("is-reading");
  take();
  return {
    press(key, event) {
      if (!Object.hasOwn(scrolls, key)) return panel.press(key, event);
      reading.scrollBy(0, scrolls[key]);
      return true;
    },
  };
}
