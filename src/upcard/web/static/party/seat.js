// A phone at the table: the dealer, one's own hand large, the others in brief, and one's own moves.

import { announce, html, put } from "../shared/dom.js";
import { makePanel } from "../shared/panel.js";
import { makeTypeAhead } from "../shared/type_ahead.js";
import { drawAdvice } from "../table/coach.js";
import { makeFelt } from "../table/felt.js";
import { drawScoreboard } from "../table/scoreboard.js";
import { makeBetSlip } from "../table/slip.js";
import { clock } from "./clock.js";
import { drawOthers } from "./others.js";
import { setHeading, whenChanged } from "./shell.js";

const BUZZ_MS = 80;
// Others may take a long time to play, and a digit pressed back then is no part of the next bet.
const TYPED_AHEAD_MS = 3000;

/**
 * @param {PartySetup} setup
 * @param {PartySend} act
 * @param {AbortSignal} signal
 * @returns {PartyScreen & { root: HTMLElement }}
 */
export function seatScreen(setup, act, signal) {
  const felt = makeFelt({ rules: setup, signal });
  const panel = makePanel("Your moves");
  const slip = makeBetSlip(setup.sideBets);
  const typeAhead = makeTypeAhead(TYPED_AHEAD_MS);
  const others = html("ul", { class: "others", "aria-label": "The other players", tabindex: 0 });
  const advice = html("div", { class: "advice", role: "group", "aria-label": "Hint", tabindex: 0 });
  const scores = html("div", { class: "scores" });
  const root = html("div", { class: "page seat-page" }, felt.root, scores, others, advice, panel.root);
  panel.root.prepend(clock);
  /** @type {PartyUpdate} */
  let latest;
  let [refusal, wasAsked] = ["", false];

  /** Someone with no cards in the round sees the whole table. */
  function showView(/** @type {ShownTable} */ view, still = false, isBetting = false) {
    const own = view.seats.findIndex(({ name }) => name === latest.you.name);
    const isIn = own >= 0 && (!view.inRound || view.seats[own].hands.length > 0);
    root.classList.toggle("playing", isIn);
    put(others, isIn && drawOthers(view, own));
    felt.show(isIn ? { ...view, seats: [view.seats[own]], turn: view.turn === own ? 0 : null } : view, {
      still,
      slip: isBetting ? slip : undefined,
      bettor: isIn ? 0 : null,
    });
    const asked = others.querySelector(".asked");
    if (asked instanceof HTMLElement) others.scrollTop = asked.offsetTop;
  }

  /** @param {Offer} offer */
  function take({ action, move }) {
    refusal = "";
    const wager = action === "bet" ? slip.wager() : {};
    if (action === "side_bet") slip.nextCircle();
    else act({ action, ...wager, ...(move && { move }) });
  }

  const offer = whenChanged(
    (/** @type {Pick<You, "offers"> & Partial<You> & { moment?: number }} */ { offers, bet, sideBets }) => {
      if (bet) slip.askFor("you", { bet, sideBets: sideBets ?? {} });
      const choices = offers.map((each) => ({
        ...each,
        onlyCycles: each.action === "side_bet",
        run: () => take(each),
      }));
      panel.offer(choices, bet && slip.parts);
    },
  );
  const advise = whenChanged((/** @type {Advice | null} */ hint) => {
    put(advice, hint && drawAdvice(hint));
    if (hint) announce(`Coach: ${hint.words}`);
  });
  const say = () => panel.say(latest.you.words, refusal || latest.room.news);

  /** @param {string} words */
  function refuse(words) {
    refusal = words;
    say();
    announce(words);
  }

  return {
    root,
    refuse,
    press: (key, event) => panel.press(key, event) || (slip.isOnShow() ? slip : typeAhead).press(key, event),

    showFrame({ view, text }) {
      if (!latest?.you) return;
      root.classList.remove("over", "asked");
      offer({ offers: [] });
      advise(null);
      if (text) panel.say(text);
      showView(view);
    },

    show(update) {
      const { room, you } = update;
      const isFirst = !latest;
      if (room.moment !== latest?.room.moment) {
        refusal = "";
        slip.forget("you");
      }
      latest = update;
      const isAsked = you.offers.some(({ action }) => action === "play");
      if (isAsked && !wasAsked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
      wasAsked = isAsked;

      setHeading(you.name, room.progress);
      root.classList.toggle("asked", isAsked);
      root.classList.toggle("over", room.phase === "over");
      put(scores, drawScoreboard(room, you.name));
      say();
      // A new moment redraws the slip, whose draft has just been forgotten.
      offer({ offers: you.offers, bet: you.bet, sideBets: you.sideBets, moment: room.moment });
      if (you.bet) slip.takeTyped(typeAhead.take());
      advise(you.hint);
      showView(room.view, isFirst, Boolean(you.bet));
    },
  };
}
