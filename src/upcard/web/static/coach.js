// The coach's panel: its settings, the count, and a hint as bars.

import { announce, capitalised, html, put, remembered, select, signed } from "./dom.js";

const MODES = { off: "Off", request: "On request", mistakes: "After mistakes" };
const STANDARDS = { chart: "The chart", cards: "The cards left" };
const OWN_TAGS = "-1,1,1,1,1,1,0,0,0,-1";

export const coachSettings = remembered("coach", { mode: "request", standard: "chart", count: "" });

function bars({ values, advised }) {
  const scale = Math.max(0.5, ...values.map(([, value]) => Math.abs(value)));
  return html(
    "table",
    { class: "bars" },
    values.map(([move, value]) => {
      const bar = html("i", { class: value < 0 ? "loss" : "gain" });
      bar.style.width = `${(50 * Math.abs(value)) / scale}%`;
      return html(
        "tr",
        { class: move === advised && "advised" },
        html("th", { scope: "row" }, capitalised(move)),
        html("td", {}, signed(value, 3)),
        html("td", { class: "track" }, bar),
      );
    }),
  );
}

/** `accepts` asks the server whether it can use some settings, and gives its answer. */
export function makeCoach(systems, accepts) {
  const advice = html("div", { class: "advice" });
  const count = html("p", { class: "count" });
  const isOwn = (name) => name !== "" && !(name in systems);

  async function change(changes) {
    const settings = { ...coachSettings.get(), ...changes };
    const { error } = await accepts(settings);
    put(advice, error && html("p", { class: "problem", role: "alert" }, error));
    tags.hidden = !isOwn(settings.count);
    if (!error) coachSettings.set(settings);
  }

  const now = coachSettings.get();
  const tagsInput = html("input", {
    type: "text",
    value: isOwn(now.count) ? now.count : OWN_TAGS,
    onchange: () => change({ count: tagsInput.value }),
  });
  const tags = html("label", { hidden: !isOwn(now.count) }, "Tags, A to 10", tagsInput);
  const root = html(
    "aside",
    { class: "panel coach", "aria-label": "Coach" },
    html("h2", {}, "Coach"),
    advice,
    count,
    select("Advice", MODES, now.mode, (mode) => change({ mode })),
    select("Judge by", STANDARDS, now.standard, (standard) => change({ standard })),
    select(
      "Count",
      { "": "Hidden", ...systems, own: "Your own tags" },
      isOwn(now.count) ? "own" : now.count,
      (name) => change({ count: name === "own" ? tagsInput.value : name }),
    ),
    tags,
  );

  return {
    root,
    clear: () => put(advice),
    showCount: (line) => put(count, line),
    say(hint) {
      const words = hint.error ?? hint.words;
      put(advice, hint.values && bars(hint), html("p", { class: hint.mistake && "problem" }, words));
      announce(`Coach: ${words}`);
      advice.scrollIntoView({ block: "nearest" });
    },
  };
}
