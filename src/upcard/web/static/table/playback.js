// Shows what an action led to, frame by frame, until it is over or skipped.

import { prefersStill } from "../shared/dom.js";
import { sound } from "../shared/sound.js";

/**
 * @param {(frame: Frame) => void} show
 * @param {AbortSignal} signal
 */
export function makePlayback(show, signal) {
  /** @type {(() => void) | null} */
  let skip = null;

  return {
    isPlaying: () => skip !== null,
    skip: () => skip?.(),

    /** @param {Frame[]} frames */
    async play(frames) {
      let isSkipped = prefersStill();
      if (isSkipped) sound(frames.findLast((frame) => frame.sound)?.sound);
      for (const frame of frames.filter(({ pause }) => pause > 0)) {
        if (isSkipped || signal.aborted) break;
        show(frame);
        sound(frame.sound);
        isSkipped = await new Promise((resolve) => {
          skip = () => resolve(true);
          setTimeout(resolve, frame.pause * 1000, false);
        });
      }
      skip = null;
    },
  };
}
