// The counting drills, beside the learner's scores. The server asks, times and marks.

import { call } from "../shared/api.js";
import { card } from "../shared/cards.js";
import { announce, html, put } from "../shared/dom.js";
import { focusGame } from "../shared/keyboard.js";
import { makePanel } from "../shared/panel.js";
import { sound } from "../shared/sound.js";
import { button, LOADING, runButton } from "../shared/widgets.js";
import { drawTray } from "../table/tray.js";
import { makeCountField } from "./count_field.js";
import { courseLink, drawReminder } from "./reminder.js";
import { drawScores } from "./scores.js";
import { chosenSettings, drawSettings, keepSettings } from "./settings.js";

const CLOCK_MS = 100;
const TURNING_KEYS = ["space", "enter", "right"];
const STARTS_A_NUMBER = /^[\d.+-]$/;

/** @param {(string | null)[]} codes */
function drawCards(codes) {
  return html("div", { class: "dealt" }, codes.map(card));
}

/** @param {CountQuestion} question */
function drawQuestion({ tray, hand }) {
  if (tray) return drawTray(tray.cards, tray.capacity, tray.words);
  if (!hand) return drawCards([null]);
  /** @type {(name: string, codes: string[]) => HTMLElement} */
  const group = (name, codes) => html("figure", {}, drawCards(codes), html("figcaption", {}, name));
  return html("div", { class: "matchup" }, group("Your hand", hand.cards), group("Dealer", [hand.dealer]));
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function countingPage(root, { game, setup: { systems }, signal }) {
  const panel = makePanel("Your answer");
  const tabs = html("fieldset", { class: "segments", "aria-label": "Drill" });
  const [status, picture] = [html("p", { class: "status" }), html("div", { class: "picture" })];
  const tags = html("p", { class: "reminder" });
  const [about, settings, scores] = ["about", "settings", "scores"].map((name) =>
    html("div", { class: name }),
  );
  put(
    root,
    html("div", { class: "stage" }, tabs, html("div", { class: "baize" }, status, picture, tags), panel.root),
    html(
      "aside",
      { class: "panel" },
      html("h2", {}, "Set-up"),
      courseLink() || html("a", { href: "#learn?count=hi-lo" }, "New to counting? Take the course"),
      about,
      settings,
      html("h2", {}, "Scores"),
      scores,
    ),
  );
  /** @type {CountingSetup} */
  let setup;
  let [session, openings, timer] = ["", 0, 0];
  /** @type {ReturnType<typeof makeCountField> | null} */
  let field = null;
  /** @type {((key: string) => boolean) | null} */
  let pressWhileTurning = null;
  /** @type {Promise<unknown> | undefined} An answer must not overtake the word that its clock has started. */
  let clockStarted;
  /** @type {Section[]} */
  let guide = [];
  const chosen = () => chosenSettings(setup, systems);
  signal.addEventListener("abort", () => clearInterval(timer));

  /** @param {string[]} [notes] What was assumed in reading a plan's file. */
  async function open(notes = [], notice = "") {
    const opening = ++openings;
    session = "";
    wait("", LOADING);
    const found = await call("counting/setup", {});
    if (opening !== openings) return;
    if ("error" in found) return wait(found.error, "", "Try again", open);
    setup = found;
    drawChoices();
    const { drill, count, sideCount, plan } = chosen();
    const opened = await call("counting/open", { game, drill, count, sideCount, plan });
    if (opening !== openings) return;
    if ("error" in opened) return wait(opened.error, "", "Try again", open);
    [session, guide] = [opened.session, opened.guide];
    put(tags, drawReminder(opened.tags));
    put(
      about,
      [...opened.about, ...notes].map((line) => html("p", { class: "quiet" }, line)),
    );
    show(opened.state, notice);
  }

  function drawChoices() {
    const { drill } = chosen();
    const hadFocus = tabs.contains(document.activeElement);
    const buttons = Object.entries(setup.drills).map(([name, { title }]) => {
      function choose() {
        keepSettings({ drill: name });
        open();
      }
      return button({ "aria-pressed": String(name === drill) }, choose, title);
    });
    put(tabs, buttons);
    if (hadFocus) focusGame();
    put(settings, drawSettings(setup, systems, open));
    put(picture, html("p", { class: "blurb" }, setup.drills[drill].blurb));
    for (const stale of [status, tags, about, scores]) put(stale);
  }

  /**
   * @param {string} notice
   * @param {string} words
   * @param {string} [label] Of the way on, if there is one.
   * @param {() => unknown} [run]
   */
  function wait(notice, words, label, run) {
    clearInterval(timer);
    field = pressWhileTurning = null;
    panel.say(words, notice);
    panel.offer(label && run ? [{ label, key: "enter", isMain: true, run }] : []);
    if (!signal.aborted) announce(`${notice} ${words}`.trim());
  }

  /** @param {CountState} state */
  function show(state, notice = "") {
    if (signal.aborted) return;
    const { question, mark } = state;
    root.dataset.drill = chosen().drill;
    root.dataset.verdict = mark ? (mark.isRight ? "right" : "wrong") : "";
    put(status, state.progress, state.warning && ` Not saved. ${state.warning}`);
    put(scores, drawScores(state));
    if (question) put(picture, drawQuestion(question));
    if (!(state.isOpen && question)) {
      const label = state.isBetweenSets ? "Start" : state.lead ? "Deal" : "Next";
      wait(mark?.text ?? notice, state.lead, label, ask);
    } else if (question.cards.length === 0) putQuestion(state, question);
    else if (setup.drills[chosen().drill].isTurnedByHand) turnByHand(state, question);
    else deal(state, question);
  }

  async function ask() {
    panel.lock();
    const asking = session;
    const asked = await call("counting/ask", { session });
    if (asking !== session) return;
    if ("error" in asked) wait(asked.error, "", "Start again", open);
    else if ("gone" in asked) open([], asked.gone);
    else show(asked);
  }

  /**
   * @param {CountState} state
   * @param {CountQuestion} question
   */
  function putQuestion(state, question, notice = state.mark?.text ?? "") {
    /** @param {string} answer */
    async function send(answer) {
      panel.lock();
      const asking = session;
      await clockStarted;
      const marked = await call("counting/answer", { session, question: question.number, answer });
      if (asking !== session) return;
      if ("error" in marked) return putQuestion(state, question, marked.error);
      if ("gone" in marked) return open([], marked.gone);
      sound(marked.mark?.isRight ? "chip" : "lose");
      show(marked);
    }

    const typed = makeCountField(state.step, "Your answer");
    const moves = question.offers.map((offer) => ({ ...offer, run: () => send(offer.move ?? "") }));
    const answer = {
      label: "Answer",
      key: "enter",
      isMain: true,
      run: () => typed.text() && send(typed.text()),
    };
    field = moves.length > 0 ? null : typed;
    pressWhileTurning = null;
    put(picture, drawQuestion(question));
    panel.say(question.prompt, notice);
    panel.offer(field ? [answer] : moves, field?.parts);
    announce(`${notice} ${question.tray?.words ?? ""} ${question.prompt}`.trim());
  }

  /** @param {string[]} codes */
  function lay(codes) {
    const cards = drawCards(codes);
    put(picture, cards);
    announce([...cards.children].map((each) => each.ariaLabel).join(", "));
  }

  /**
   * @param {CountState} state
   * @param {CountQuestion} question
   */
  function deal(state, question) {
    const left = [...question.cards];
    function turn() {
      lay(left.splice(0, 1));
      panel.say(`Card ${question.cards.length - left.length} of ${question.cards.length}`);
      timer = setTimeout(left.length > 0 ? turn : finish, 1000 * chosen().pace);
    }
    function finish() {
      clearTimeout(timer);
      clockStarted = call("counting/dealt", { session });
      putQuestion(state, question);
    }
    wait("", "");
    pressWhileTurning = (key) => {
      if (left.length === 0 && STARTS_A_NUMBER.test(key)) finish();
      return false;
    };
    turn();
  }

  /**
   * @param {CountState} state
   * @param {CountQuestion} question
   */
  function turnByHand(state, question) {
    const [left, started] = [[...question.cards], performance.now()];
    function turn() {
      if (left.length === 0) return putQuestion(state, question);
      lay(left.splice(0, chosen().atATime));
      panel.say(`${question.cards.length - left.length} of ${question.cards.length} cards`);
    }
    wait("", "");
    // Not one of the panel's choices, which take two quick presses for one.
    const key = html("kbd", { "aria-hidden": "true" }, "space");
    panel.offer([], runButton("turn", { class: "primary turn" }, turn, "Turn", key));
    pressWhileTurning = (key) => {
      const startsAnswer = left.length === 0 && STARTS_A_NUMBER.test(key);
      if (startsAnswer || TURNING_KEYS.includes(key)) turn();
      return TURNING_KEYS.includes(key);
    };
    timer = setInterval(
      () => put(status, `${((performance.now() - started) / 1000).toFixed(1)} s`),
      CLOCK_MS,
    );
    turn();
  }

  picture.onclick = () => pressWhileTurning?.("space");
  open();
  return {
    press: (key, event) =>
      pressWhileTurning?.(key) ||
      field?.press(key, event) ||
      panel.press(key, event) ||
      (field !== null && key === "space"),
    guide: () => guide,
    keysHelp: [
      "Keys",
      "Enter starts, answers and goes on. Type a number, or step to it with ↑ and ↓. Space, or a tap on the cards, turns them in the countdown.",
    ],
  };
}
