// The workers that do background work. Each takes over 100 MB, so one is started only when all the others are busy.
//
// A worker cannot be interrupted, so a long job is cancelled by ending its worker.

import { keepAnswers } from "./storage.js";

// Enough for a plan and one more. Any others wait, which bounds the memory taken.
const MOST_LONG = 2;

/** @typedef {{ number: number, work: Uint8Array, isLong: boolean }} Job */
/** @typedef {{ worker: Worker, known: Set<string>, job?: Job }} Helper */

export class Helpers {
  /** @type {Python} The `WorkerRunner` in game.py, which is told how each job goes. */
  runner;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Set<Helper>} */
  #helpers = new Set();
  #hasBegun = false;
  #answers;
  #onAnswers;

  /**
   * @param {Answers} answers Every worker shares the one cache.
   * @param {(answers: Answers) => void} onAnswers
   */
  constructor(answers, onAnswers) {
    this.#answers = answers;
    this.#onAnswers = onAnswers;
  }

  /** Until this, jobs only wait, so that the first hand has the network and the processor to itself. */
  begin() {
    this.#hasBegun = true;
    this.#handOut();
  }

  /** @type {(number: number, work: Python, isLong: boolean) => void} */
  start(number, work, isLong) {
    this.#waiting.push({ number, work: work.toJs(), isLong });
    this.#handOut();
  }

  /** @param {number} number */
  cancel(number) {
    this.#waiting = this.#waiting.filter((job) => job.number !== number);
    for (const helper of this.#helpers)
      if (helper.job?.isLong && helper.job.number === number) this.#end(helper);
    this.#handOut();
  }

  #handOut() {
    for (const job of this.#hasBegun ? [...this.#waiting] : []) {
      const helpers = [...this.#helpers];
      const alike = helpers.filter((each) => each.job?.isLong === job.isLong);
      if (alike.length >= (job.isLong ? MOST_LONG : 1)) continue;
      const helper = helpers.find((each) => !each.job) ?? this.#hire();
      this.#waiting = this.#waiting.filter((other) => other !== job);
      helper.job = job;
      const answers = new Map([...this.#answers].filter(([name]) => !helper.known.has(name)));
      helper.known = new Set(this.#answers.keys());
      helper.worker.postMessage({ work: job.work, answers });
    }
    // One is kept for the next job, which saves starting Python again.
    for (const spare of [...this.#helpers].filter(({ job }) => !job).slice(1)) this.#end(spare);
  }

  #hire() {
    const worker = new Worker(new URL("helper_worker.js", import.meta.url), { type: "module" });
    /** @type {Helper} */
    const helper = { worker, known: new Set() };
    worker.onmessage = ({ data }) => this.#hear(helper, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#hear(helper, { failed: "Check your connection, and try again." });
    };
    this.#helpers.add(helper);
    return helper;
  }

  /** @type {(helper: Helper, message: FromHelper) => void} */
  #hear(helper, message) {
    if (!helper.job) return;
    const { number } = helper.job;
    if ("doing" in message) {
      this.runner.report(number, message.doing, message.share);
      return;
    }
    helper.job = undefined;
    if ("failed" in message) {
      this.#end(helper);
      this.runner.fail(number, message.failed);
    } else {
      for (const [name, bytes] of message.answers) this.#answers.set(name, bytes);
      this.#onAnswers(message.answers);
      if (message.answers.size > 0) keepAnswers(message.answers);
      this.runner.finish(number, message.reply);
    }
    this.#handOut();
  }

  /** @param {Helper} helper */
  #end(helper) {
    helper.job = undefined;
    helper.worker.terminate();
    this.#helpers.delete(helper);
  }
}
