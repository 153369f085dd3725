// Strategy flash cards, beside the heat map of what has been learnt.

import { call } from "./api.js";
import { announce, capitalised, html, keyButton, put, select } from "./dom.js";
import { makeFelt } from "./felt.js";
import { sound } from "./sound.js";
import { LOADING, grids, legend } from "./strategy.js";

const KINDS = { all: "All hands", hard: "Hard totals", soft: "Soft totals", pairs: "Pairs" };
const GRADES = [
  ["new", "·", "new"],
  ["missed", "!", "missed"],
  ["learning", "?", "learning"],
  ["known", "", "known"],
];

export function drillPage(root, { game, rules }) {
  const felt = makeFelt();
  const message = html("p", { class: "message" }, LOADING);
  const buttons = html("div", { class: "buttons" });
  const controls = html(
    "section",
    { class: "controls", tabindex: -1, "aria-label": "Your answer" },
    message,
    buttons,
  );
  const [score, map] = [html("p", { class: "quiet" }), html("div")];
  let kind = "all";
  let keys = {};

  put(
    root,
    html("p", { class: "house-rules" }, rules.line.join(" · ")),
    felt.root,
    controls,
    html(
      "aside",
      { class: "panel" },
      html("h2", {}, "What you know"),
      select("Drill", KINDS, kind, (chosen) => {
        kind = chosen;
        next();
      }),
      score,
      map,
      legend(GRADES),
    ),
  );

  function show(progress, notice, words, choices) {
    if (progress.grids) {
      put(score, progress.score, progress.warning && ` · not saved. ${progress.warning}`);
      put(map, grids(progress.grids));
    }
    put(message, notice && html("em", {}, `${notice} `), words);
    announce(message.textContent);
    if (buttons.contains(document.activeElement)) controls.focus({ preventScroll: true });
    keys = Object.fromEntries(choices.map(([, key, action]) => [key.toLowerCase(), action]));
    put(
      buttons,
      choices.map((choice) => keyButton(...choice, "primary")),
    );
  }

  async function next(notice = "", restart = false) {
    keys = {};
    const asked = await call("drill/next", { game, kind, restart });
    if (asked.error) return show(asked, asked.error, "", [["Try again", "Enter", () => next()]]);
    felt.show(asked.view);
    show(
      asked,
      notice,
      asked.words,
      asked.view.moves.map(({ name, key }) => [capitalised(name), key, () => answer(asked.question, name)]),
    );
  }

  async function answer(question, move) {
    keys = {};
    const result = await call("drill/answer", { question, move });
    if (result.error) return next(result.error);
    sound(result.right ? "chip" : "lose");
    if (result.right) next(result.words);
    else show(result, result.words, "", [["Next", "Enter", () => next()]]);
  }

  function press(key, event) {
    if (!Object.hasOwn(keys, key)) return false;
    if (!event.repeat) keys[key]();
    return true;
  }

  next("", true);
  return { press };
}
