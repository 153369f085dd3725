// Shows updates in order, each after its cards have been dealt. A screen that is behind deals faster.

import { announce } from "../shared/dom.js";
import { playTones } from "../shared/sound.js";
import { makePlayback } from "../table/playback.js";
import { setClock } from "./clock.js";

const HURRY = 0.35;

/** @param {PartFrame[]} frames */
function madeWhole(frames) {
  /** @type {ShownSeat[]} */
  let seats = [];
  return frames.map(({ frame, places }) => {
    seats = [...seats];
    for (const [at, place] of places.entries()) seats[place] = frame.view.seats[at];
    return { ...frame, view: { ...frame.view, seats } };
  });
}

/**
 * @param {PartyScreen} screen
 * @param {boolean} hasSound Only the big screen has, or a room would ring with eight of everything.
 * @param {AbortSignal} signal The host has changed game, and nothing more is to be shown.
 */
export function makeUpdates(screen, hasSound, signal) {
  const playback = makePlayback((frame) => screen.showFrame?.(frame), signal);
  /** @type {PartyUpdate[]} */
  const waiting = [];
  let isShowing = false;
  let said = "";

  /** @param {PartyUpdate} update */
  async function show(update) {
    const pace = waiting.some((later) => later.frames?.length) ? HURRY : 1;
    const frames = madeWhole(update.frames ?? []).map((frame) => ({
      ...frame,
      pause: frame.pause * pace,
      sound: hasSound ? frame.sound : null,
    }));
    if (frames.length > 0 && !document.hidden) await playback.play(frames);
    if (signal.aborted) return;
    if (hasSound) playTones(update.tones ?? []);
    if (waiting.length === 0 || waiting[0].frames?.length) screen.show(update);

    const { room, you } = update;
    const words = [room?.news, room?.picture, you?.words || room?.words].filter(Boolean).join(" ");
    const story = frames.map(({ text }) => text).filter(Boolean);
    if (words !== said || story.length > 0) announce([...story, words].join(" "));
    said = words;
  }

  return {
    skip: () => playback.isPlaying() && (playback.skip() ?? true),

    /** @param {PartyUpdate} update */
    async add(update) {
      if (update.room) setClock(update.room.clock, update.now);
      waiting.push(update);
      if (isShowing) return;
      isShowing = true;
      try {
        for (let next = waiting.shift(); next; next = waiting.shift()) await show(next);
      } finally {
        isShowing = false;
      }
    },
  };
}
