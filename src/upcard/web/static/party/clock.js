// The turn clock, as a bar that runs down. It is the server's clock that counts.

import { html } from "../shared/dom.js";

const URGENT_SECONDS = 5;
const [bar, figure] = [html("i"), html("b")];
export const clock = html("p", { class: "clock", role: "timer", "aria-label": "Time left" }, bar, figure);
let [total, endsAt] = [0, 0];

function draw() {
  const left = Math.max(0, Math.min(total, (endsAt - performance.now()) / 1000));
  clock.classList.toggle("running", endsAt > 0);
  clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  bar.style.setProperty("--left", String(total && left / total));
  figure.textContent = endsAt ? `${Math.ceil(left)} s` : "";
}

/**
 * @param {Room["clock"]} latest
 * @param {number} now The server's time.
 */
export function setClock({ seconds, deadline }, now) {
  total = seconds;
  endsAt = deadline === null ? 0 : performance.now() + 1000 * (deadline - now);
  clock.hidden = seconds === 0;
  draw();
}

setInterval(() => endsAt && draw(), 200);
