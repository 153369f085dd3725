// The table page: sends what the player does, and plays the frames that come back.

import { call } from "./api.js";
import { coachSettings, makeCoach } from "./coach.js";
import { announce, html, prefersStill, put } from "./dom.js";
import { makeFelt } from "./felt.js";
import { makePanel } from "./panel.js";
import { askNewName, askWhoJoins, askWhoLeaves } from "./players.js";
import { makeBetSlip } from "./slip.js";
import { sound } from "./sound.js";
import { houseRules, LOADING } from "./widgets.js";

const CATCH_UP_MS = 1500;
const SLOW_MS = 200;
/** @type {Section} */
const KEYS_HELP = [
  "Keys",
  "Each button shows its key. Type a bet or change it with the arrows, and Enter places it. " +
    "Two quick presses count as one. Any key or a tap on the felt skips the dealing. " +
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
  put(root, stage, coach.settings);

  /** @type {State} */
  let state;
  /** @type {(() => void) | null} */
  let skipFrames = null;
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
    if (hasMoved) coach.clear();
    if (hasMoved || redraw) rest(answer.state, "", { still: true });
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
    await playFrames(frames);
    isActing = false;
    if (signal.aborted) return error;

    const story = frames.map((frame) => frame.text).filter(Boolean);
    const shuffled = frames.at(-1)?.sound === "shuffle" ? story.at(-1) : "";
    rest(answer.state ?? state, notice || shuffled);
    announce([notice, ...story, state.question].join(" ").trim());
    return error;
  }

  /** @param {Frame[]} frames */
  async function playFrames(frames) {
    let isSkipped = prefersStill();
    if (isSkipped) sound(frames.findLast((frame) => frame.sound)?.sound);
    for (const frame of frames) {
      if (isSkipped || signal.aborted) break;
      felt.show(frame.view);
      coach.showCount(frame.count);
      sound(frame.sound);
      panel.say(frame.text);
      panel.offer([]);
      isSkipped = await new Promise((resolve) => {
        skipFrames = () => resolve(true);
        setTimeout(resolve, frame.pause * 1000, false);
      });
    }
    skipFrames = null;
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
    const choices = state.offers.map((offer) => ({
      ...offer,
      onlyCycles: offer.action === "side_bet",
      run: () => isActing || take(offer),
    }));
    panel.say(state.question, notice, state.warning);
    panel.offer(choices, isBetting && slip.parts);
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

  felt.root.onclick = () => skipFrames?.();
  const timer = setInterval(catchUp, CATCH_UP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  catchUp();

  return {
    keysHelp: KEYS_HELP,
    press(key, event) {
      if (skipFrames) skipFrames();
      else if (key === "k") coach.focus();
      else return panel.press(key, event) || slip.press(key, event);
      return true;
    },
  };
}
