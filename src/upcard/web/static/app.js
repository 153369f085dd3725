// The frame around the pages: which page is open, which game is chosen, and where keys go.

import { call } from "./api.js";
import { consolePage } from "./console.js";
import { dialog, html, put, remembered } from "./dom.js";
import { drillPage } from "./drill.js";
import { historyPage } from "./history.js";
import { editRules } from "./rules.js";
import { muted } from "./sound.js";
import { strategyPage } from "./strategy.js";
import { tablePage } from "./table.js";

const PAGES = {
  table: tablePage,
  videocart: consolePage,
  strategy: strategyPage,
  drill: drillPage,
  history: historyPage,
};
const NAMED_KEYS = { arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right", " ": "space" };
const CLASSIC = { preset: "classic", changes: {} };

const byId = (id) => document.getElementById(id);
const game = remembered("game", CLASSIC);
let setup, rules, page, visit;

/** A page gets a fresh element to draw in, and a signal that tells it when it has been left. */
async function open() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  page = null;
  const answers = await Promise.all([call("setup"), call("rules", game.get())]);
  if (signal.aborted || answers.some((answer) => answer.offline)) return;
  [setup, rules] = answers;
  if (rules.error && game.get() !== CLASSIC) return chooseGame(CLASSIC);

  const name = Object.hasOwn(PAGES, location.hash.slice(1)) ? location.hash.slice(1) : "table";
  Object.assign(document.body.dataset, {
    page: name,
    theme: name === "videocart" ? "videocart" : rules.theme,
  });
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  const isCustom = rules.title !== setup.presets[game.get().preset];
  put(
    byId("game"),
    Object.entries({ ...setup.presets, ...(isCustom && { custom: rules.title }) }).map(([value, title]) =>
      html("option", { value }, value === "videocart" ? "Videocart rules" : title),
    ),
  );
  byId("game").value = isCustom ? "custom" : game.get().preset;

  const root = html("div", { class: `page ${name}-page` });
  put(document.querySelector("main"), root);
  page = PAGES[name](root, { game: game.get(), rules, setup, signal });
}

function chooseGame(chosen) {
  game.set(chosen);
  return open();
}

function showHelp() {
  const sections = page?.guide?.() ?? rules.guide;
  dialog(
    "How to play",
    html(
      "dl",
      { tabindex: 0 },
      sections.map(([heading, text]) => [html("dt", {}, heading), html("dd", {}, text)]),
    ),
    html("p", { class: "quiet" }, "Play chips only: no real money is involved."),
  );
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const key = NAMED_KEYS[event.key.toLowerCase()] ?? event.key.toLowerCase();
  const target = event.target;
  const belongsToControl =
    target.matches("input[type=text]") ||
    (target.matches("select") && key.length > 1 && key !== "enter") ||
    (target.matches("button, a") && (key === "enter" || key === "space"));
  if (belongsToControl || ["tab", "shift"].includes(key)) return;
  if (key === "?") showHelp();
  else if (page?.press?.(key, event)) event.preventDefault();
});

byId("game").onchange = ({ target }) =>
  target.value !== "custom" && chooseGame({ preset: target.value, changes: {} });
byId("edit-rules").onclick = () => editRules(setup.rules, rules.values, game.get(), chooseGame);
byId("help").onclick = showHelp;
byId("mute").onclick = () => {
  muted.set(!muted.get());
  byId("mute").ariaPressed = muted.get();
};
byId("mute").ariaPressed = muted.get();
// After a click or a change of page, Enter should deal rather than press the same thing again.
addEventListener("click", ({ detail, target }) => detail > 0 && target.closest("button")?.blur());
addEventListener("hashchange", () => {
  document.querySelector("main").focus({ preventScroll: true });
  open();
});
addEventListener("reconnected", open);
open();
