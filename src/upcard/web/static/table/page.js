// The table page: the felt, the question being asked, and what each answer does.

import { makeCountField } from "../counting/count_field.js";
import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { makePanel } from "../shared/panel.js";
import { makeTypeAhead } from "../shared/type_ahead.js";
import { houseRules, LOADING } from "../shared/widgets.js";
import { askForBots } from "./bots.js";
import { makeTableClient } from "./client.js";
import { chosenCoach, coachSettings, makeCoach } from "./coach.js";
import { makeFelt } from "./felt.js";
import { askNewName, askWhoJoins, askWhoLeaves } from "./players.js";
import { makeBetSlip } from "./slip.js";

const SLOW_MS = 200;
/** @typedef {Omit<Offer, "action"> & { action: Offer["action"] | "bots" | "lost_count" }} PageOffer */

/** @type {PageOffer} */
const BOTS = { action: "bots", label: "Bots", key: "m", move: null, isMain: false };
/** @type {PageOffer} */
const LOST_COUNT = { action: "lost_count", label: "I have lost it", key: "l", move: null, isMain: false };
const KEYS_HELP =
  "Each button shows its key. Type a bet or change it with the arrows, and Enter places it. " +
  "Two quick presses count as one. Any key or tap skips the dealing, and you can move while bots play.";

/**
 * What makes it a plan's table, a match or a challenge.
 * @typedef {object} Graded
 * @property {import("./client.js").TableServer} server
 * @property {HTMLElement} panel In place of the coach's settings.
 * @property {HTMLElement} verdicts
 * @property {(state: TableStatus | null) => void} show Null while cards are being dealt.
 * @property {number} [countStep]
 * @property {() => void} [showChart] Without it there are no links to study, and its rounds are in no history.
 * @property {() => void} [showResult] For a game that ends.
 */

/**
 * @param {TableChoice} game
 * @returns {import("./client.js").TableServer}
 */
function serverFor(game) {
  return {
    status: () => call("table/status", { game, coach: chosenCoach() }),
    act: (revision, command) => call("table/act", { game, coach: chosenCoach(), revision, command }),
    hint: (revision) => call("table/hint", { game, coach: chosenCoach(), revision }),
  };
}

/** @param {TableStatus} state */
function offersOf({ offers, view, bots }) {
  if (offers.some(({ action }) => action === "answer")) return [...offers, LOST_COUNT];
  return !view.inRound && bots.most > 0 ? [...offers, BOTS] : offers;
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @param {Graded} [graded]
 * @returns {Page}
 */
export function tablePage(root, visit, graded) {
  const { game, rules, setup, signal } = visit;
  const felt = makeFelt(visit);
  const panel = makePanel("Your turn");
  const slip = makeBetSlip(rules.sideBets);
  const countField = makeCountField(graded?.countStep ?? 1);
  const typeAhead = makeTypeAhead();
  const coach = makeCoach(setup.systems, changeSettings);
  const server = graded?.server ?? serverFor(game);
  const client = makeTableClient(
    server,
    { frame: showFrame, rest, movedOn: coach.clear, fail: (error) => panel.say("", error) },
    signal,
  );
  const { act, playback } = client;
  let isOfferedEarly = false;

  const stage = html("div", { class: "stage", onclick: playback.skip });
  const side = graded?.panel ?? coach.settings;
  const chart = graded
    ? html("button", { onclick: graded.showChart }, "Chart")
    : html("a", { href: "#strategy" }, "Chart");
  const past = { history: html("a", {}, "History"), review: html("a", {}, "Review") };
  if (!graded || graded.showChart) {
    side.firstChild?.after(html("p", { class: "study-links" }, chart, Object.values(past)));
  }
  if (graded) coach.words.prepend(graded.verdicts);
  put(root, put(stage, houseRules(rules), felt.root, coach.words, panel.root), side);

  /** @param {import("./coach.js").Settings} settings */
  async function changeSettings(settings) {
    const before = coachSettings.get();
    coachSettings.set(settings);
    const answer = await server.status();
    if ("error" in answer) {
      coachSettings.set(before);
      return answer.error;
    }
    if (settings.mode !== before.mode || settings.standard !== before.standard) coach.clear();
    await client.catchUp({ redraw: true });
    return "";
  }

  /**
   * @param {Frame} frame
   * @param {TableStatus} next
   */
  function showFrame({ view, countLine, text, mayAnswer }, next) {
    root.toggleAttribute("data-between-rounds", false);
    if (graded) graded.show(null);
    else coach.showCount(countLine);
    panel.say(text ?? "");
    if (!mayAnswer || !isOfferedEarly) panel.offer(choicesOf(mayAnswer ? next.offers : []));
    isOfferedEarly = mayAnswer;
    felt.show(view);
  }

  /** @type {import("./client.js").Display["rest"]} */
  function rest(state, notice, still) {
    const asksFor = (/** @type {Offer["action"]} */ wanted) =>
      state.offers.some(({ action }) => action === wanted);
    if (asksFor("bet")) slip.askFor(askedName(), state);
    isOfferedEarly = false;
    root.toggleAttribute("data-between-rounds", !state.view.inRound);
    panel.say(state.question, notice, state.bots.notice, state.warning);
    panel.offer(
      choicesOf(offersOf(state)),
      asksFor("bet") ? slip.parts : asksFor("answer") && countField.parts,
    );
    const typed = typeAhead.take();
    if (asksFor("bet")) slip.takeTyped(typed);
    else if (asksFor("answer")) countField.takeTyped(typed);
    coach.showCount(state.grading?.score ?? state.countLine);
    graded?.show(state);
    for (const [name, link] of Object.entries(past)) {
      link.href = `#${name}?${new URLSearchParams({ table: state.table })}`;
    }
    felt.show(state.view, { still, slip: asksFor("bet") ? slip : undefined });
  }

  /** @param {PageOffer[]} offers */
  function choicesOf(offers) {
    return offers.map((offer) => ({
      ...offer,
      onlyCycles: offer.action === "side_bet",
      run: () => client.choose(() => take(offer)),
    }));
  }

  function askedName() {
    const { seats, turn } = client.state().view;
    return seats[turn ?? 0].name;
  }

  /** @param {PageOffer} offer */
  function take({ action, move }) {
    const state = client.state();
    switch (action) {
      case "bet":
        return placeBet();
      case "side_bet":
        return slip.nextCircle();
      case "play":
        return act({ action, text: move ?? "" }, showRemarks);
      case "hint":
        return showHint();
      case "answer":
        return act({ action, text: countField.text() }, countField.clear);
      case "lost_count":
        return act({ action: "answer", text: "?" }, countField.clear);
      case "join":
        return askWhoJoins(state, (names, close) => act({ action, ...names }, close));
      case "leave":
        return askWhoLeaves(state, (names, close) => act({ action, ...names }, close));
      case "rename":
        return askNewName(state, (names, close) =>
          act({ action, ...names }, () => {
            slip.rename(names.player ?? "", names.text.trim());
            close();
          }),
        );
      case "result":
        return graded?.showResult?.();
      case "bots":
        return askForBots(() => client.state().bots, act);
      default:
        return act({ action });
    }
  }

  function placeBet() {
    const name = askedName();
    act({ action: "bet", ...slip.wager() }, () => slip.forget(name));
  }

  async function showHint() {
    const { revision } = client.state();
    const slow = setTimeout(() => client.isAt(revision) && coach.say({ words: LOADING }), SLOW_MS);
    const answer = await server.hint(revision);
    clearTimeout(slow);
    if ("error" in answer) await client.catchUp();
    if (client.isAt(revision)) coach.say("error" in answer ? { words: answer.error } : answer);
  }

  async function showRemarks() {
    if (graded || coachSettings.get().mode !== "mistakes") return;
    const answer = await call("table/remarks", { game, coach: chosenCoach() });
    if ("error" in answer) return;
    const remark = answer.findLast(({ isMistake }) => isMistake) ?? answer.at(-1);
    if (remark) coach.say(remark);
  }

  client.catchUp();

  return {
    keysHelp: [
      "Keys",
      graded ? KEYS_HELP : `${KEYS_HELP} K goes to the coach's settings, and Esc comes back.`,
    ],
    press(key, event) {
      if (client.isActing() && typeAhead.press(key, event)) playback.skip();
      else if (playback.isPlaying()) panel.press(key, event) || playback.skip();
      else if (key === "k" && !graded) coach.focus();
      else return panel.press(key, event) || slip.press(key, event) || countField.press(key, event);
      return true;
    },
  };
}
