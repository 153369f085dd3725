// The coach: its advice, with a hint as bars, the count, and its settings.

import { announce, html, put } from "../shared/dom.js";
import { focusControl } from "../shared/keyboard.js";
import { stored } from "../shared/storage.js";
import { capitalised, signed } from "../shared/text.js";
import { labelledList, problem } from "../shared/widgets.js";

const MODES = { off: "Off", request: "On request", mistakes: "After mistakes" };
export const STANDARDS = { chart: "The chart", cards: "The cards left" };
const OWN_TAGS = "-1,1,1,1,1,1,0,0,0,-1";

export const coachSettings = stored("coach", { mode: "request", standard: "chart", count: "" });
/** @typedef {ReturnType<typeof coachSettings.get>} Settings */

/** The settings as a request takes them. */
export function chosenCoach() {
  const { mode, standard, count } = coachSettings.get();
  return /** @type {Required<Routes["table/remarks"][0]["coach"]>} */ ({ mode, standard, system: count });
}

/** @param {Bar} bar */
function drawBar({ move, value, share, isAdvised }) {
  const filled = html("i", { class: share < 0 ? "loss" : "gain" });
  filled.style.width = `${50 * Math.abs(share)}%`;
  return html(
    "tr",
    { class: isAdvised && "advised" },
    html("th", { scope: "row" }, capitalised(move)),
    html("td", {}, signed(value, 3)),
    html("td", { class: "track" }, filled),
  );
}

/** @param {Partial<Advice> & { words: string }} advice */
export function drawAdvice({ words, lines = [], bars = [], isMistake }) {
  const table = bars.length > 0 && html("table", { class: "bars" }, bars.map(drawBar));
  const paragraphs = (lines.length > 0 ? lines : [words]).map((line) => html("p", {}, line));
  return [table, html("div", { class: isMistake && "problem" }, paragraphs)];
}

/**
 * @param {Record<string, string>} systems
 * @param {(settings: Settings) => Promise<string>} tryOut Gives the server's refusal, if there is one.
 */
function drawSettings(systems, tryOut) {
  const now = coachSettings.get();
  const isOwn = (/** @type {string} */ count) => count !== "" && !(count in systems);
  const refusal = html("div");
  const tags = html("input", { type: "text", value: isOwn(now.count) ? now.count : OWN_TAGS });
  const tagsLabel = html("label", { hidden: !isOwn(now.count) }, "Tags, A to 10", tags);
  tags.onchange = () => change({ count: tags.value });

  /** @param {Partial<Settings>} changes */
  async function change(changes) {
    const settings = { ...coachSettings.get(), ...changes };
    tagsLabel.hidden = !isOwn(settings.count);
    const error = await tryOut(settings);
    put(refusal, error && problem(error));
  }

  const counts = { "": "Hidden", ...systems, own: "Your own tags" };
  return [
    labelledList("Advice", MODES, now.mode, (mode) => change({ mode })),
    labelledList("Judge by", STANDARDS, now.standard, (standard) => change({ standard })),
    labelledList("Count", counts, isOwn(now.count) ? "own" : now.count, (name) =>
      change({ count: name === "own" ? tags.value : name }),
    ),
    tagsLabel,
    refusal,
  ];
}

/** @param {Parameters<typeof drawSettings>} settingsArguments */
export function makeCoach(...settingsArguments) {
  const advice = html("div", { class: "advice", tabindex: 0 });
  const count = html("p", { class: "count" });
  const heading = html("h2", {}, "Coach");
  const settings = html("aside", { class: "panel coach", "aria-label": "Coach" });
  put(settings, heading, drawSettings(...settingsArguments));

  return {
    settings,
    words: html("section", { class: "coach-words", "aria-label": "The coach's words" }, advice, count),
    clear: () => put(advice),
    focus: () => focusControl(/** @type {HTMLElement} */ (settings.querySelector("select"))),

    /** @param {string | null} line */
    showCount: (line) => put(count, line),

    /** @param {Parameters<typeof drawAdvice>[0]} said */
    say(said) {
      put(advice, drawAdvice(said));
      announce(`Coach: ${said.words}`);
    },
  };
}
