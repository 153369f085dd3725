// Keeps a table in step with the server: sends each action, plays what it led to, and notices other tabs.

import { announce } from "../shared/dom.js";
import { makePlayback } from "./playback.js";

const CATCH_UP_MS = 1500;

/**
 * @typedef {object} Display
 * @property {(frame: Frame, next: TableStatus) => void} frame
 * @property {(state: TableStatus, notice: string, still: boolean) => void} rest The table waits for the player.
 * @property {() => void} movedOn Whatever was said of the last state is out of date.
 * @property {(error: string) => void} fail There is no table to show.
 */

/**
 * The requests for one table.
 * @typedef {object} TableServer
 * @property {() => Promise<TableStatus | Refusal>} status
 * @property {(revision: number, command: TableCommand) => Promise<Played | Refused | Refusal>} act
 * @property {(revision: number) => Promise<Advice | Refusal>} hint
 */

/**
 * @param {TableServer} server
 * @param {Display} display
 * @param {AbortSignal} signal
 */
export function makeTableClient(server, display, signal) {
  /** @type {TableStatus} */
  let state;
  /** @type {(() => unknown) | null} Chosen while bots were still being shown to play. */
  let earlyAnswer = null;
  let isActing = false;
  let actionsSent = 0;
  const playback = makePlayback((frame) => display.frame(frame, state), signal);

  /** Catch up with the server, where another tab or the terminal may have moved. */
  async function catchUp({ redraw = false } = {}) {
    const asked = actionsSent;
    const answer = await server.status();
    if (isActing || asked !== actionsSent || signal.aborted) return;
    if ("error" in answer) {
      if (!state) display.fail(answer.error);
      return;
    }
    const hasMoved = answer.revision !== state?.revision;
    const haveBotsLearnt = answer.bots.notice !== state?.bots.notice;
    state = answer;
    if (hasMoved) display.movedOn();
    if (hasMoved) announce(state.question);
    if (hasMoved || haveBotsLearnt || redraw) display.rest(state, "", true);
  }

  /**
   * @param {TableCommand} command
   * @param {() => void} [onAccepted]
   * @returns {Promise<string>} The server's refusal, if there is one.
   */
  async function act(command, onAccepted = undefined) {
    if (isActing) return "";
    isActing = true;
    actionsSent += 1;
    const answer = await server.act(state.revision, command);
    const { frames, notice } = "error" in answer ? { frames: [], notice: answer.error } : answer;
    const error = "error" in answer ? notice : "";
    const next = "status" in answer ? answer.status : undefined;
    if (next?.revision !== state.revision) display.movedOn();
    if (!error) onAccepted?.();
    state = next ?? state;
    await playback.play(frames);
    isActing = false;
    if (signal.aborted) return error;

    const story = frames.map((frame) => frame.text).filter(Boolean);
    const shuffled = frames.at(-1)?.sound === "shuffle" && story.at(-1);
    display.rest(state, notice || shuffled || "", false);
    const verdicts = state.grading?.feedback.map(({ text }) => text) ?? [];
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
