// Keeps a table in step with the server: sends each action, plays what it led to, and notices other tabs.

import { call } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { makePlayback } from "./playback.js";

const CATCH_UP_MS = 1500;

/**
 * @typedef {object} Display
 * @property {(frame: Frame, next: State) => void} frame
 * @property {(state: State, notice: string, still: boolean) => void} rest The table waits for the player.
 * @property {() => void} movedOn Whatever was said of the last state is out of date.
 * @property {(error: string) => void} fail There is no table to show.
 */

/**
 * @param {() => object} whose What every request says: which table, and how it is coached.
 * @param {Display} display
 * @param {AbortSignal} signal
 */
export function makeTableClient(whose, display, signal) {
  /** @type {State} */
  let state;
  /** @type {(() => unknown) | null} Chosen while bots were still being shown to play. */
  let earlyAnswer = null;
  let isActing = false;
  let actionsSent = 0;
  const playback = makePlayback((frame) => display.frame(frame, state), signal);

  /** Catch up with the server, where another tab or the terminal may have moved. */
  async function catchUp({ redraw = false } = {}) {
    const asked = actionsSent;
    const answer = await call("table", whose());
    if (isActing || asked !== actionsSent || signal.aborted) return;
    if ("error" in answer) {
      if (!state) display.fail(answer.error);
      return;
    }
    const hasMoved = answer.state.revision !== state?.revision;
    const haveBotsLearnt = answer.state.bots.notice !== state?.bots.notice;
    state = answer.state;
    if (hasMoved) display.movedOn();
    if (hasMoved) announce(state.question);
    if (hasMoved || haveBotsLearnt || redraw) display.rest(state, "", true);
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
    const answer = await call("table/act", { ...whose(), revision: state.revision, action, ...details });
    const { frames, notice } = "error" in answer ? { frames: [], notice: answer.error } : answer;
    const error = "error" in answer ? notice : "";
    if (answer.state?.revision !== state.revision) display.movedOn();
    if (!error) onAccepted?.();
    state = answer.state ?? state;
    await playback.play(frames);
    isActing = false;
    if (signal.aborted) return error;

    const story = frames.map((frame) => frame.text).filter(Boolean);
    const shuffled = frames.at(-1)?.sound === "shuffle" && story.at(-1);
    display.rest(state, notice || shuffled || "", false);
    const verdicts = state.grading?.verdicts.map(({ text }) => text) ?? [];
    announce([notice, ...story, ...verdicts, state.question].join(" ").trim());
    const chosen = earlyAnswer;
    earlyAnswer = null;
    chosen?.();
    return error;
  }

  const timer = setInterval(catchUp, CATCH_UP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  return {
    act,
    catchUp,
    playback,
    state: () => state,
    isActing: () => isActing,

    /** @param {number} revision */
    isAt: (revision) => revision === state.revision && !isActing,

    /** @param {() => unknown} answer It cuts short any frames. While a request is out, it is dropped. */
    choose(answer) {
      if (!isActing) answer();
      else if (playback.isPlaying()) {
        earlyAnswer = answer;
        playback.skip();
      }
    },
  };
}
