// Following long work on the server. It carries on while the player is at another page.

import { call } from "./api.js";
import { announce, html, prefersStill, put } from "./dom.js";
import { stored } from "./storage.js";
import { button, problem } from "./widgets.js";

const POLL_MS = 250;
const OLD =
  "This result is old: it was not made for the table and the settings above. Ask again for a new one.";

/**
 * A progress bar with Cancel. `show` gets each answer, and at the start the last one that this browser saw.
 * `oldNote` goes above the answer, and shows while that is for other settings than those now chosen.
 * @template Answer
 * @param {string} name
 * @param {AbortSignal} signal
 * @param {(answer: Answer, isNew: boolean) => unknown} show
 * @param {() => object} settings All that an answer depends on, as it stands now.
 */
export function jobRunner(name, signal, show, settings) {
  const running = stored(`${name}-job`, "");
  const last = stored(`${name}-answer`, /** @type {Answer | null} */ (null));
  // The settings of the job that is running, and those of the last answer.
  const [asked, answered] = [stored(`${name}-asked`, ""), stored(`${name}-answered`, "")];
  const oldNote = html("p", { class: "old-result", role: "status", hidden: true }, OLD);
  const node = html("div", { class: "job" });
  const [bar, stage] = [html("progress", { max: 1, "aria-label": "Progress" }), html("span")];
  const meter = [html("div", {}, stage, bar), button({}, cancel, "Cancel")];
  let isStarting = false;

  /** @param {HTMLElement} [words] */
  function finish(words) {
    running.set("");
    node.classList.remove("running");
    put(node, words);
  }

  function markIfOld() {
    oldNote.hidden = !last.get() || answered.get() === JSON.stringify(settings());
  }

  function cancel() {
    call("job/cancel", { job: running.get() });
    finish(html("p", { class: "quiet", role: "status" }, "Cancelled."));
  }

  /** @param {ScrollLogicalPosition} block */
  function reveal(block) {
    node.scrollIntoView({ block, behavior: prefersStill() ? "instant" : "smooth" });
  }

  /**
   * @param {string} doing
   * @param {number} share Until there is some, the bar moves by itself.
   */
  function showProgress(doing, share) {
    put(stage, doing);
    if (share) bar.value = share;
    else bar.removeAttribute("value");
  }

  /** @param {string} job */
  async function follow(job) {
    showProgress("Starting", 0);
    node.classList.add("running");
    put(node, meter);
    while (true) {
      const state = await call("job", { job });
      if (signal.aborted || running.get() !== job) return;
      if ("error" in state) return state.offline || finish(problem(state.error));
      if ("answer" in state) return arrive(/** @type {Answer} */ (state.answer));
      showProgress(state.doing, state.share);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** @param {Answer} answer */
  function arrive(answer) {
    last.set(answer);
    answered.set(asked.get());
    markIfOld();
    finish();
    show(answer, true);
    announce("Finished.");
    reveal("start");
  }

  /** @param {() => Promise<StartedJob | Refusal>} ask */
  async function start(ask) {
    if (isStarting) return;
    isStarting = true;
    const wanted = JSON.stringify(settings());
    const started = await ask();
    isStarting = false;
    if ("error" in started) {
      if (running.get()) cancel();
      finish(problem(started.error));
    } else {
      running.set(started.job);
      asked.set(wanted);
      follow(started.job);
    }
    reveal("nearest");
  }

  // Once the caller has put its page together.
  queueMicrotask(() => {
    if (running.get()) follow(running.get());
    const answer = last.get();
    if (answer) show(answer, false);
    markIfOld();
  });
  return { node, start, oldNote, markIfOld };
}
