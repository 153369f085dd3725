// The console's picture, as large as its place allows.

import { html } from "../shared/dom.js";

const [WIDTH, HEIGHT] = [102, 58];
const BEZEL_PIXELS = 16;

export function makeScreen() {
  const canvas = html("canvas", { width: WIDTH, height: HEIGHT, role: "img", "aria-label": "The picture" });

  /**
   * @param {string} pixels A digit each, row by row.
   * @param {string[]} palette
   */
  function draw(pixels, palette) {
    const colours = palette.map((hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)));
    const image = new ImageData(WIDTH, HEIGHT);
    for (const [place, digit] of [...pixels].entries()) {
      image.data.set([...colours[Number(digit)], 255], 4 * place);
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  return { canvas, draw };
}

/** @param {AbortSignal} signal */
export function makeTelevision(signal) {
  const { canvas, draw } = makeScreen();
  const root = html("div", { class: "television" }, canvas);

  /** Each of the console's pixels is a whole number of the screen's. */
  function fit() {
    const across = (root.clientWidth - BEZEL_PIXELS) / WIDTH;
    const down = (root.clientHeight - BEZEL_PIXELS) / HEIGHT;
    const scale = Math.max(1, Math.floor(Math.min(across, down) * devicePixelRatio)) / devicePixelRatio;
    canvas.style.width = `${WIDTH * scale}px`;
    canvas.style.height = `${HEIGHT * scale}px`;
  }

  const observer = new ResizeObserver(fit);
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
  return { root, canvas, draw };
}
