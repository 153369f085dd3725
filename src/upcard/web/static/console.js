// The Videocart page: shows the console's own picture, and sends it buttons and motions.

import { call } from "./api.js";
import { announce, html, put, remembered } from "./dom.js";
import { watchGamepads } from "./gamepads.js";
import { tones } from "./sound.js";

const [WIDTH, HEIGHT] = [102, 58];
const [MOVING_MS, RESTING_MS] = [50, 700];
const ROOM_BELOW = 250;
const MOTIONS = { pull: "▲ Pull", ccw: "↶ Twist", cw: "Twist ↷", push: "▼ Push" };
const MOTION_WORDS = { pull: "pull up", ccw: "twist left", cw: "twist right", push: "push down" };
const BUTTONS = [
  ["reset", "RESET"],
  ["1", "1"],
  ["2", "2 MODE"],
  ["3", "3"],
  ["4", "4"],
];
const KEY_SIGNS = { up: "↑", down: "↓", left: "←", right: "→" };
const GAMEPAD_HELP = [
  "Gamepads",
  "The first is the left controller and the second the right. Down pushes, up pulls, and left and right twist. Start is button 1, Select is MODE, and the left face button is 3.",
];

const swapped = remembered("swapped", false);

export function consolePage(root, { signal }) {
  const canvas = html("canvas", { width: WIDTH, height: HEIGHT, role: "img" });
  const television = html("div", { class: "television" }, canvas);
  const advice = html("p", { class: "message" });
  const controls = new Map();
  let setup, shown, timer;
  let queue = Promise.resolve();

  function control(input, label, name) {
    const [effect, key] = [html("b"), html("kbd")];
    // Twists are meant to be repeated; a double click on anything else is one press.
    const onclick = (event) => (event.detail < 2 || input.endsWith("cw")) && send(input);
    const button = html("button", { "data-input": input, onclick }, html("span", {}, label, key), effect);
    controls.set(input, { button, effect, key, name });
    return button;
  }

  const controller = (side, title) =>
    html(
      "section",
      { class: `controller side-${side}`, "aria-label": title },
      html("h2", {}, title),
      Object.entries(MOTIONS).map(([motion, label]) =>
        control(`${side}.${motion}`, label, `${title}, ${MOTION_WORDS[motion]}`),
      ),
    );
  const swapKey = html("kbd");
  put(
    root,
    television,
    advice,
    controller("L", "Left"),
    html(
      "section",
      { class: "deck", "aria-label": "Console" },
      BUTTONS.map(([input, label]) => control(input, label, `Button ${label}`)),
      html("button", { class: "swap", onclick: swap }, "Swap controllers", swapKey),
    ),
    controller("R", "Right"),
  );

  const keys = () => setup.keys[Number(swapped.get())];

  function swap() {
    swapped.set(!swapped.get());
    send(null);
  }

  /** Requests go one at a time, so that two players' presses keep their order. */
  function send(input) {
    queue = queue.then(async () => {
      if (signal.aborted || !setup) return;
      const answer = await call("console", { input, revision: shown?.revision ?? 0 });
      if (answer.error) put(advice, answer.error);
      else draw(answer);
      clearTimeout(timer);
      timer = setTimeout(send, answer.moving ? MOVING_MS : RESTING_MS, null);
    });
  }

  function draw(frame) {
    const image = new ImageData(WIDTH, HEIGHT);
    const colours = setup.palette.map((hex) => [
      ...hex.match(/\w\w/g).map((pair) => parseInt(pair, 16)),
      255,
    ]);
    [...frame.pixels].forEach((colour, place) => image.data.set(colours[colour], 4 * place));
    canvas.getContext("2d").putImageData(image, 0, 0);
    tones(frame.tones);
    if (frame.words && frame.words !== shown?.words) announce((canvas.ariaLabel = frame.words));
    put(advice, frame.advice);

    const sign = (input) => KEY_SIGNS[keys()[input]] ?? keys()[input].toUpperCase();
    swapKey.textContent = sign("swap");
    for (const [input, { button, effect, key, name }] of controls) {
      // Writing only what changed keeps a click that is under way on its element.
      const [does, signed] = [frame.legend[input] ?? "", sign(input) === input ? "" : sign(input)];
      if (effect.textContent !== does) effect.textContent = does;
      if (key.textContent !== signed) key.textContent = signed;
      button.classList.toggle("live", does !== "");
      button.ariaLabel = does ? `${name}: ${does}` : name;
    }
    shown = frame;
  }

  /** Each of the console's pixels is a whole number of the screen's. */
  function fit() {
    const room = Math.min(
      (root.clientWidth - 24) / WIDTH,
      Math.max(3, (innerHeight - ROOM_BELOW - 110) / HEIGHT),
    );
    const scale = Math.max(1, Math.floor(room * devicePixelRatio)) / devicePixelRatio;
    canvas.style.width = `${WIDTH * scale}px`;
    canvas.style.height = `${HEIGHT * scale}px`;
  }

  function press(key, event) {
    const input = setup && Object.keys(keys()).find((name) => keys()[name] === key);
    if (input === "swap") swap();
    else if (input && !event.repeat) send(input);
    return Boolean(input);
  }

  fit();
  addEventListener("resize", fit, { signal });
  watchGamepads(() => (swapped.get() ? "RL" : "LR"), send, signal);
  call("console/setup").then((answer) => {
    if (answer.error) return;
    setup = answer;
    send(null);
  });
  return { press, guide: () => [...(setup?.guide ?? []), GAMEPAD_HELP] };
}
