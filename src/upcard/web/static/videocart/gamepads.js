// Two gamepads as the console's hand controllers. Only the standard layout says which button is which.

import { isDialogOpen } from "../shared/keyboard.js";

/** @type {Record<number, string>} */
const MOTIONS = { 0: "push", 13: "push", 3: "pull", 12: "pull", 4: "ccw", 14: "ccw", 5: "cw", 15: "cw" };
/** @type {Record<number, string>} */
const CONSOLE_BUTTONS = { 9: "1", 8: "2", 2: "3" };
const LEAN = 0.6;

/**
 * The browser's index of the first player's pad and of the second's.
 * @type {(number | null)[]}
 */
const places = [null, null];

/**
 * A pad keeps its place for as long as it is connected, whatever becomes of the other.
 * @param {(Gamepad | null)[]} pads
 */
function placePads(pads) {
  for (const [place, index] of places.entries()) {
    if (index !== null && !pads[index]) places[place] = null;
  }
  const sockets = pads.filter((pad) => !pad || pad.mapping === "standard");
  for (const [socket, pad] of sockets.entries()) {
    if (!pad || places.includes(pad.index)) continue;
    const place = places[socket] === null ? socket : places.indexOf(null);
    if (place >= 0) places[place] = pad.index;
  }
}

/** @param {Gamepad} pad */
function held(pad) {
  const [across = 0, down = 0] = pad.axes;
  const inputs = new Set(
    pad.buttons.map(({ pressed }, number) => (pressed && (MOTIONS[number] ?? CONSOLE_BUTTONS[number])) || ""),
  );
  if (Math.hypot(across, down) > LEAN) {
    if (Math.abs(across) > Math.abs(down)) inputs.add(across > 0 ? "cw" : "ccw");
    else inputs.add(down > 0 ? "push" : "pull");
  }
  inputs.delete("");
  return inputs;
}

/**
 * @param {object} watcher
 * @param {() => string} watcher.sides Whose the first and second pads are: "LR" or "RL".
 * @param {(input: string) => void} watcher.send Called once for each new press.
 * @param {(isConnected: boolean) => void} watcher.reportUnknown Told of any pad in another layout.
 * @param {AbortSignal} signal
 */
export function watchGamepads({ sides, send, reportUnknown }, signal) {
  /** @type {Set<string>[] | undefined} */
  let before;

  function poll() {
    if (signal.aborted) return;
    const pads = [...(navigator.getGamepads?.() ?? [])];
    placePads(pads);
    reportUnknown(pads.some((pad) => pad && pad.mapping !== "standard"));
    const now = places.map((index) => {
      const pad = index === null ? null : pads[index];
      return pad ? held(pad) : new Set();
    });
    for (const [place, inputs] of now.entries()) {
      for (const input of inputs) {
        if (!before || before[place].has(input) || isDialogOpen()) continue;
        send(Object.values(MOTIONS).includes(input) ? `${sides()[place]}.${input}` : input);
      }
    }
    before = now;
    requestAnimationFrame(poll);
  }
  poll();
}
