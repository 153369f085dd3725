// The courses. The server says what each sheet holds: the contents, something to read, or a question.

import { makeCountField } from "../counting/count_field.js";
import { drawReminder } from "../counting/reminder.js";
import { keepSettings, planKey } from "../counting/settings.js";
import { call } from "../shared/api.js";
import { card } from "../shared/cards.js";
import { announce, byId, html, put } from "../shared/dom.js";
import { drawGrids } from "../shared/grids.js";
import { focusGame } from "../shared/keyboard.js";
import { makePanel } from "../shared/panel.js";
import { sound } from "../shared/sound.js";
import { button, LOADING, labelledList, listing, pageQuery } from "../shared/widgets.js";
import { makeFelt } from "../table/felt.js";
import { drawTray } from "../table/tray.js";
import { learnerButton } from "./learner.js";

const SLOW_MS = 400;
const WAITING = "Working out this table's figures. That can take a while, the first time only.";
/** @type {Record<string, number>} */
const SCROLLS = { up: -60, down: 60, pageup: -300, pagedown: 300 };
/** @type {Record<string, string>} */
const PLACES = { drill: "drill", "chart-course": "learn", "count-course": "learn?count=hi-lo" };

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
    resultHeading && html("p", { class: "quiet unit" }, resultHeading),
    html("ol", { class: "lessons" }, items),
  ];
}

/** @param {ShownSheet} sheet */
function drawReading({ remark, rules, paragraphs, excerpt, figures }) {
  const [headings, ...rows] = figures;
  const cells = rows.map((row) =>
    html(
      "tr",
      {},
      row.map((text) => html("td", {}, text)),
    ),
  );
  const terms = paragraphs.map(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]);
  const chart = excerpt && [drawGrids(excerpt.grids), html("p", { class: "quiet" }, excerpt.key)];
  return [
    remark && html("p", { class: "passed" }, remark),
    rules.map((rule) => html("p", { class: "thumb" }, rule)),
    terms.length > 0 && html("dl", {}, terms),
    headings && listing(headings, cells),
    chart,
  ];
}

/** @param {ShownSheet} sheet What a question shows, if it is not a hand at the table. */
function drawPicture({ cards, tray, prompt, remark }) {
  if (tray) return drawTray(tray.cards, tray.capacity, tray.words);
  if (cards.length === 0) return html("p", { class: "blurb" }, prompt || remark);
  const laid = cards.map(({ code, tag, running }) =>
    html(
      "figure",
      {},
      card(code),
      tag && html("b", {}, tag),
      running && html("small", {}, `count ${running}`),
    ),
  );
  return html("div", { class: `laid ${cards.length > 3 ? "many" : ""}` }, laid);
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function learnPage(root, visit) {
  const { game } = visit;
  const count = pageQuery().get("count");
  const felt = makeFelt(visit);
  const panel = makePanel("Your choice");
  const top = html("div", { class: "lesson-top" });
  const reading = html("div", {
    class: "panel reading",
    role: "region",
    "aria-label": "Lesson",
    tabindex: 0,
  });
  const picture = html("div", { class: "picture" });
  const baize = html(
    "div",
    { class: "baize", role: "region", "aria-label": "Question", tabindex: 0 },
    picture,
  );
  const reminder = html("p", { class: "reminder" });
  const stage = html("div", { class: "stage" }, top, reading, reminder, panel.root);
  put(root, html("div", { class: "drill-page" }, stage));
  /** @type {ReturnType<typeof makeCountField> | null} */
  let field = null;
  let stepsTaken = 0;

  /** @param {{ sheet?: number, key?: string, typed?: string, lesson?: number }} step */
  async function take(step = {}) {
    panel.lock();
    const taking = ++stepsTaken;
    const words = count === null ? LOADING : WAITING;
    const slow = setTimeout(() => taking === stepsTaken && panel.say(words), SLOW_MS);
    const sheet = await call("course/step", { game, count, ...step });
    clearTimeout(slow);
    if (visit.signal.aborted || taking !== stepsTaken) return;
    if ("error" in sheet) fail(sheet.error);
    else show(sheet);
  }

  /** @param {string} error */
  function fail(error) {
    if (reading.textContent === LOADING) put(reading, html("a", { href: "#learn" }, "The first course"));
    panel.say("", error);
    panel.offer([{ label: "Try again", key: "enter", isMain: true, run: () => take() }]);
  }

  /** @param {ShownSheet} sheet */
  function show(sheet) {
    const { view, entries, remark, prompt, warning, isQuestion } = sheet;
    const isContents = entries.length > 0;
    put(top, html("h2", {}, sheet.heading), isContents && learnerButton(sheet.learner, take));
    const wanted = view ? felt.root : isQuestion ? baize : reading;
    if (!wanted.isConnected) top.nextElementSibling?.replaceWith(wanted);
    stage.classList.toggle("is-reading", !isQuestion);
    stage.classList.toggle("is-mistake", sheet.isMistake);
    put(reminder, drawReminder(sheet.reminder));
    // With nothing else to show, the question itself takes the middle.
    const isInPicture = wanted === baize && !sheet.tray && sheet.cards.length === 0;
    const said = isQuestion && !(isInPicture && sheet.isMistake) ? remark : "";
    panel.say(isInPicture ? "" : prompt, sheet.notice, said, warning && `Not saved. ${warning}`);
    offer(sheet);
    page.guide = sheet.help.length > 0 ? () => sheet.help : undefined;

    if (view) felt.show(view);
    else if (isQuestion) put(picture, drawPicture(sheet));
    else if (isContents)
      put(
        reading,
        drawContents(sheet, (lesson) => take({ lesson })),
        drawCounts(),
      );
    else put(reading, drawReading(sheet));
    reading.scrollTop = 0;
    reading.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    byId("main").scrollTo(0, 0);
    if (document.activeElement === document.body) focusGame();
    if (remark) sound(sheet.isMistake ? "lose" : "chip");
    const read = [...sheet.rules, ...sheet.paragraphs.map(([, text]) => text), sheet.shownWords];
    announce([remark, isQuestion ? "" : `${sheet.heading}.`, ...read, prompt].join(" ").trim());
  }

  function drawCounts() {
    const { systems } = visit.setup;
    /** @param {string} chosen */
    const choose = (chosen) => location.assign(`#learn?count=${chosen}`);
    return count !== null && labelledList("Counting system", { [count]: count, ...systems }, count, choose);
  }

  /** @param {ShownSheet} sheet */
  function offer(sheet) {
    const choices = sheet.options.map((option) => ({ ...option, run: () => follow(sheet, option) }));
    const typed = sheet.step > 0 ? makeCountField(sheet.step, "Your answer") : null;
    field = typed;
    if (!typed) return panel.offer(choices);
    const run = () =>
      typed.text()
        ? take({ sheet: sheet.number, typed: typed.text() })
        : panel.say(sheet.prompt, "Type a number, or step to it with ▼ and ▲.");
    panel.offer([{ label: "Answer", key: "enter", isMain: true, run }, ...choices], typed.parts);
  }

  /**
   * @param {ShownSheet} sheet
   * @param {Option} option
   */
  function follow(sheet, { key, leads }) {
    if (!leads) take({ sheet: sheet.number, key });
    else if (Object.hasOwn(PLACES, leads)) location.hash = PLACES[leads];
    else if (leads === "table") sitDown();
    else practise(leads);
  }

  async function sitDown() {
    const seated = await call("course/sit", { game });
    if (visit.signal.aborted) return;
    if ("error" in seated) panel.say("", seated.error);
    else location.hash = "table";
  }

  /** @param {string} drill A counting drill, or `graded` for the starter plan's table. */
  async function practise(drill) {
    const starter = await call("course/practise", { game, count: count ?? "", drill });
    if (visit.signal.aborted) return;
    if ("error" in starter) return panel.say("", starter.error);
    const { plan } = starter;
    if (drill !== "graded") keepSettings({ drill, count: plan ? planKey(plan) : (count ?? "") });
    const back = new URLSearchParams({ course: count ?? "" });
    location.hash = drill === "graded" ? `graded?plan=${plan}&${back}` : `counting?${back}`;
  }

  /** @type {Page} */
  const page = {
    press(key, event) {
      if (field) return panel.press(key, event) || field.press(key, event);
      if (!Object.hasOwn(SCROLLS, key)) return panel.press(key, event);
      reading.scrollBy(0, SCROLLS[key]);
      return true;
    },
  };
  put(reading, html("p", { class: "quiet" }, LOADING));
  stage.classList.add("is-reading");
  take();
  return page;
}
