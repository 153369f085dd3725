// The table page: sends what the player does, and plays the frames that come back.

import { call } from "./api.js";
import { coachSettings, makeCoach } from "./coach.js";
import { announce, capitalised, dialog, html, keyButton, prefersStill, put } from "./dom.js";
import { makeFelt } from "./felt.js";
import { sound } from "./sound.js";

const CHIPS = [1, 5, 25, 100];
const BET_KEYS = { up: 1, down: -1, right: 5, left: -5, "+": 5, "-": -5 };
const CATCH_UP_MS = 1500;
const SLOW_MS = 200;
const KEYS_HELP = [
  "Keys",
  "Each button shows its key. Type a bet or change it with the arrows, and Enter places it. Any key or a tap on the felt skips the dealing.",
];

export function tablePage(root, { game, rules, setup, signal }) {
  const ask = (path, extra) => call(path, { game, ...coachSettings.get(), ...extra });
  const felt = makeFelt();
  const coach = makeCoach(setup.systems, (settings) => look(settings, true));
  const message = html("p", { class: "message" });
  const buttons = html("div", { class: "buttons" });
  const controls = html(
    "section",
    { class: "controls", tabindex: -1, "aria-label": "Your turn" },
    message,
    buttons,
  );
  put(root, html("p", { class: "house-rules" }, rules.line.join(" · ")), felt.root, controls, coach.root);

  let state, betInput, skip;
  let keys = {};
  let busy = false;
  let actions = 0;

  /** Catch up with the server, where another tab or the terminal may have moved. */
  async function look(settings, force = false) {
    const asked = actions;
    const answer = await ask("table", settings);
    if (answer.error && !state) put(message, answer.error);
    if (answer.state && !busy && asked === actions && (force || answer.state.revision !== state?.revision)) {
      state = answer.state;
      setTimeout(() => rest("", true));
    }
    return answer;
  }

  async function act(action, extra = {}) {
    if (busy) return;
    busy = true;
    actions += 1;
    const answer = await ask("table/act", { revision: state.revision, action, ...extra });
    coach.clear();
    if (action === "play" && coachSettings.get().mode === "mistakes") ask("table/remarks").then(showRemarks);
    const frames = answer.frames ?? [];
    await playFrames(frames);
    busy = false;
    if (signal.aborted) return;
    state = answer.state ?? state;
    const story = frames.map((frame) => frame.text).filter(Boolean);
    rest(answer.error ?? (frames.at(-1)?.sound === "shuffle" ? story.at(-1) : ""));
    announce([answer.error, ...story, state.question].filter(Boolean).join(" "));
  }

  async function playFrames(frames) {
    let skipped = prefersStill();
    if (skipped) sound(frames.findLast((frame) => frame.sound)?.sound);
    for (const frame of frames) {
      if (skipped || signal.aborted) break;
      felt.show(frame.view);
      coach.showCount(frame.count);
      sound(frame.sound);
      put(message, frame.text);
      offer([]);
      skipped = await new Promise((resolve) => {
        skip = () => resolve(true);
        setTimeout(resolve, frame.pause * 1000);
      });
    }
    skip = null;
  }

  function rest(notice, still = false) {
    if (busy) return;
    felt.show(state.view, { still });
    coach.showCount(state.count);
    put(
      message,
      [notice, state.warning].map((text) => text && html("em", {}, `${text} `)),
      state.question,
    );
    keys = {};
    offer(state.view.inRound ? moveControls() : betControls());
    felt.root.querySelector(".asked")?.scrollIntoView({ block: "nearest" });
  }

  function offer(choices) {
    // The control that had the focus is about to go; keep the keyboard here.
    if (buttons.contains(document.activeElement)) controls.focus({ preventScroll: true });
    put(buttons, choices);
  }

  function control(label, key, action, ...style) {
    keys[key.toLowerCase()] = action;
    return keyButton(label, key, action, ...style);
  }

  function moveControls() {
    return [
      state.view.moves.map(({ name, key }) =>
        control(capitalised(name), key, () => act("play", { text: name }), "primary"),
      ),
      coachSettings.get().mode !== "off" && control("Hint", "c", hint),
    ];
  }

  function betControls() {
    const { view, bet, freeName } = state;
    const seating = html(
      "div",
      { class: "seating" },
      freeName && control("Add player", "j", askName),
      view.seats.length > 1 && [
        control("Sit out", "o", () => act("sit_out")),
        control("Leave", "l", () => act("leave")),
      ],
    );
    if (view.seats[view.turn].broke)
      return [control("Take a new stake", "Enter", () => act("restake"), "primary"), seating];

    betInput = html("input", {
      type: "number",
      "aria-label": "Bet",
      min: bet.min,
      max: bet.max,
      value: bet.suggested,
    });
    for (const [key, change] of Object.entries(BET_KEYS)) keys[key] = () => raiseBet(change);
    // The first chip starts a new bet, as the first digit typed does.
    let isFresh = true;
    function addChip(value) {
      if (isFresh && Number(betInput.value) === bet.suggested) betInput.value = 0;
      isFresh = false;
      raiseBet(value);
    }
    const chips = CHIPS.filter((value) => value <= bet.max).map((value) =>
      html(
        "button",
        {
          class: `chip chip-${value}`,
          "aria-label": `Add ${value} to the bet`,
          onclick: () => addChip(value),
        },
        String(value),
      ),
    );
    const isLast = view.seats.filter((seat) => seat.nextBet === null).length === 1;
    return [
      html(
        "div",
        { class: "chips" },
        chips,
        html("button", { onclick: () => (betInput.value = "") }, "Clear"),
      ),
      betInput,
      control(isLast ? "Deal" : "Bet", "Enter", placeBet, "primary", true),
      seating,
    ];
  }

  function raiseBet(change) {
    betInput.value = Math.max(0, Math.min(state.bet.max, Number(betInput.value) + change));
    sound("chip");
  }

  function placeBet() {
    const amount = Number(betInput.value);
    if (Number.isSafeInteger(amount)) act("bet", { amount });
    else rest("A bet is a whole number of chips.");
  }

  function askName() {
    const name = html("input", {
      type: "text",
      maxlength: 20,
      placeholder: state.freeName,
      "aria-label": "Name",
    });
    const box = dialog(
      "Who is joining?",
      html(
        "form",
        {
          class: "inline",
          onsubmit(event) {
            event.preventDefault();
            box.close();
            act("join", { text: name.value });
          },
        },
        name,
        html("button", { class: "primary" }, "Join"),
      ),
    );
  }

  async function hint() {
    const asked = actions;
    const slow = setTimeout(
      () => coach.say({ words: "Still loading; the first time takes a few seconds." }),
      SLOW_MS,
    );
    const answer = await ask("table/hint");
    clearTimeout(slow);
    if (asked === actions) coach.say(answer);
  }

  function showRemarks(remarks) {
    if (remarks.length) coach.say(remarks.findLast((remark) => remark.mistake) ?? remarks.at(-1));
  }

  function press(key, event) {
    if (skip) skip();
    else if (/^\d$/.test(key) && betInput?.isConnected && event.target !== betInput) {
      betInput.focus();
      betInput.select();
      return false;
    } else if (key === "escape") controls.focus();
    else if (key === "k") coach.root.querySelector("select").focus();
    else if (!Object.hasOwn(keys, key)) return false;
    else if (!busy && (!event.repeat || key in BET_KEYS)) keys[key]();
    return true;
  }

  felt.root.onclick = () => skip?.();
  const timer = setInterval(look, CATCH_UP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  look().then(() => state && announce(state.question));
  return { press, guide: () => [...rules.guide, KEYS_HELP] };
}
