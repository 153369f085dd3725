// The first two gamepads as the console's hand controllers, in the standard layout.

const MOTIONS = { 0: "push", 13: "push", 3: "pull", 12: "pull", 4: "ccw", 14: "ccw", 5: "cw", 15: "cw" };
const CONSOLE_BUTTONS = { 9: "1", 8: "2", 2: "3" };
const LEAN = 0.6;

function held(pad, side) {
  const [across = 0, down = 0] = pad.axes;
  const leaning =
    Math.abs(across) > Math.abs(down) ? (across > 0 ? "cw" : "ccw") : down > 0 ? "push" : "pull";
  const inputs = Math.hypot(across, down) > LEAN ? [`${side}.${leaning}`] : [];
  pad.buttons.forEach(({ pressed }, button) => {
    if (pressed && MOTIONS[button]) inputs.push(`${side}.${MOTIONS[button]}`);
    if (pressed && CONSOLE_BUTTONS[button]) inputs.push(CONSOLE_BUTTONS[button]);
  });
  return inputs;
}

/** Call `send` once for each new press. `sides()` says whose the first and second pads are. */
export function watchGamepads(sides, send, signal) {
  let before = new Set();
  function poll() {
    if (signal.aborted) return;
    const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean).slice(0, 2);
    const now = new Set(pads.flatMap((pad, number) => held(pad, sides()[number])));
    for (const input of now) if (!before.has(input)) send(input);
    before = now;
    requestAnimationFrame(poll);
  }
  poll();
}
