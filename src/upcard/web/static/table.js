// The table page: sends what the player does, and plays the frames that come back.

import { call } from "./api.js";
import { coachSettings, makeCoach } from "./coach.js";
import { askForBots } from "./company.js";
import { announce, html, put } from "./dom.js";
import { makeFelt } from "./felt.js";
import { makePanel } from "./panel.js";
import { makePlayback } from "./playback.js";
import { askNewName, askWhoJoins, askWhoLeaves } from "./players.js";
import { makeBetSlip } from "./slip.js";
import { houseRules, LOADING } from "./widgets.js";

const CATCH_UP_MS = 1500;
const SLOW_MS = 200;
/** @type {Offer} */
const BOTS = { action: "bots", label: "Bots", key: "m", move: null, isMain: false };
const STUDY_PAGES = { strategy: "Chart", history: "History", review: "Review" };
/** @type {Section} */
const KEYS_HELP = [
  "Keys",
  "Each button shows its key. Type a bet or change it with the arrows, and Enter places it. " +
    "Two quick presses count as one. Any key or tap skips the dealing, and you can move while bots play. " +
    "K goes to the coach's settings, and Esc comes back.",
];

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function tablePage(root, visit) {
  const { game, rules, setup, signal } = visit;
  const felt = makeFelt(visit);
  const panel = makePanel("Your turn");
  const slip = makeBetSlip(rules.sideBets);
  const coach = makeCoach(setup.systems, changeSettings);
  const stage = html("div", { class: "stage" }, houseRules(rules), felt.root, coach.words, panel.root);
  const playback = makePlayback(showFrame, signal);
  const links = Object.entries(STUDY_PAGES).map(([name, title]) => html("a", { href: `#${name}` }, title));
  coach.settings.firstChild?.after(html("p", { class: "study-links" }, links));
  put(root, stage, coach.settings);

  /** @type {State} */
  let state;
  /** @type {Offer | null} Chosen while bots were still being shown to play. */
  let earlyAnswer = null;
  let isOfferedEarly = false;
  let isActing = false;
  let actionsSent = 0;

  const request = (more = {}) => ({ game, ...coachSettings.get(), ...more });

  /** Catch up with the server, where another tab or the terminal may have moved. */
  async function catchUp({ redraw = false } = {}) {
    const asked = actionsSent;
    const answer = await call("table", request());
    if (isActing || asked !== actionsSent || signal.aborted) return;
    if ("error" in answer) {
      if (!state) panel.say("", answer.error);
      return;
    }
    const hasMoved = answer.state.revision !== state?.revision;
    const haveBotsLearnt = answer.state.company.notice !== state?.company.notice;
    if (hasMoved) coach.clear();
    if (hasMoved || haveBotsLearnt || redraw) rest(answer.state, "", { still: true });
    if (hasMoved) announce(state.question);
  }

  /** @param {import("./coach.js").Settings} settings */
  async function changeSettings(settings) {
    const before = coachSettings.get();
    coachSettings.set(settings);
    const answer = await call("table", request());
    if ("error" in answer) {
      coachSettings.set(before);
      return answer.error;
    }
    if (settings.mode !== before.mode || settings.standard !== before.standard) coach.clear();
    await catchUp({ redraw: true });
    return "";
  }

  /**
   * @param {Action} action
   * @param {object} details
   * @param {() => void} [onAccepted]
   * @returns {Promise<string>} The server's refusal, if there is one.
   */
  async function act(action, details = {}, onAccepted = undefined) {
    if (isActing) return "";
    isActing = true;
    actionsSent += 1;
    const answer = await call("table/act", request({ revision: state.revision, action, ...details }));
    const { frames, notice } = "error" in answer ? { frames: [], notice: answer.error } : answer;
    const error = "error" in answer ? notice : "";
    if (answer.state?.revision !== state.revision) coach.clear();
    if (!error) onAccepted?.();
    state = answer.state ?? state;
    isOfferedEarly = false;
    await playback.play(frames);
    isActing = false;
    if (signal.aborted) return error;

    const story = frames.map((frame) => frame.text).filter(Boolean);
    const shuffled = frames.at(-1)?.sound === "shuffle" ? story.at(-1) : "";
    rest(state, notice || shuffled);
    announce([notice, ...story, state.question].join(" ").trim());
    const chosen = earlyAnswer;
    earlyAnswer = null;
    if (chosen) take(chosen);
    return error;
  }

  /** @param {Frame} frame */
  function showFrame({ view, count, text, mayAnswer }) {
    coach.showCount(count);
    panel.say(text);
    if (!mayAnswer || !isOfferedEarly) panel.offer(mayAnswer ? choicesOf(state.offers) : []);
    isOfferedEarly = mayAnswer;
    felt.show(view);
  }

  /** @param {Offer[]} offers */
  function choicesOf(offers) {
    return offers.map((offer) => ({
      ...offer,
      onlyCycles: offer.action === "side_bet",
      run: () => choose(offer),
    }));
  }

  /** @param {Offer} offer */
  function choose(offer) {
    if (!isActing) take(offer);
    else if (playback.isPlaying()) {
      earlyAnswer = offer;
      playback.skip();
    }
  }

  /**
   * Show the table as it waits for the player.
   * @param {State} latest
   * @param {string} [notice]
   */
  function rest(latest, notice, { still = false } = {}) {
    state = latest;
    const isBetting = state.offers.some((offer) => offer.action === "bet");
    if (isBetting) slip.askFor(askedName(), state);
    const hasRoomForBots = !state.view.inRound && state.company.most > 0;
    panel.say(state.question, notice, state.company.notice, state.warning);
    panel.offer(choicesOf(hasRoomForBots ? [...state.offers, BOTS] : state.offers), isBetting && slip.parts);
    coach.showCount(state.count);
    felt.show(state.view, { still });
  }

  const askedName = () => state.view.seats[state.view.turn ?? 0].name;

  /** @param {Offer} offer */
  function take({ action, move }) {
    switch (action) {
      case "bet":
        return placeBet();
      case "side_bet":
        return slip.nextCircle();
      case "play":
        return act(action, { text: move }, showRemarks);
      case "hint":
        return showHint();
      case "join":
        return askWhoJoins(state, (names, close) => act(action, names, close));
      case "leave":
        return askWhoLeaves(state, (names, close) => act(action, names, close));
      case "rename":
        return askNewName(state, (names, close) =>
          act(action, names, () => {
            slip.rename(names.player ?? "", names.text.trim());
            close();
          }),
        );
      case "bots":
      case "bot_pace":
        return askForBots(() => state.company, act);
      case "restake":
      case "sit_out":
      case "take_back":
        return act(action);
    }
  }

  function placeBet() {
    const [name, wager] = [askedName(), slip.wager()];
    if (wager) act("bet", wager, () => slip.forget(name));
    else panel.say(state.question, "A bet is a whole number of chips.");
  }

  async function showHint() {
    const { revision } = state;
    const isCurrent = () => revision === state.revision && !isActing;
    const slow = setTimeout(() => isCurrent() && coach.say({ words: LOADING }), SLOW_MS);
    const answer = await call("table/hint", request({ revision }));
    clearTimeout(slow);
    if ("error" in answer) await catchUp();
    if (isCurrent()) coach.say("error" in answer ? { words: answer.error } : answer);
  }

  async function showRemarks() {
    if (coachSettings.get().mode !== "mistakes") return;
    const remarks = await call("table/remarks", request());
    if ("error" in remarks) return;
    const remark = remarks.findLast(({ mistake }) => mistake) ?? remarks.at(-1);
    if (remark) coach.say(remark);
  }

  stage.onclick = playback.skip;
  const timer = setInterval(catchUp, CATCH_UP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  catchUp();

  return {
    keysHelp: KEYS_HELP,
    press(key, event) {
      if (playback.isPlaying()) panel.press(key, event) || playback.skip();
      else if (key === "k") coach.focus();
      else return panel.press(key, event) || slip.press(key, event);
      return true;
    },
  };
}
