// The frame around the pages: which page is open, and which table is chosen.

import { call } from "../shared/api.js";
import { announce, byId, html, put } from "../shared/dom.js";
import { focusGame, sendKeysTo } from "../shared/keyboard.js";
import { setDoubleTapTime } from "../shared/repeats.js";
import { makeMuteButton } from "../shared/sound.js";
import { stored } from "../shared/storage.js";
import { button, options, pageQuery, problem } from "../shared/widgets.js";
import { editRules } from "../table/rules.js";
import { showHelp } from "./help.js";
import { makeMenu } from "./menu.js";
import { PAGES } from "./pages.js";

/** @type {TableChoice} */
const CLASSIC = { preset: "classic", changes: {} };

const gameList = /** @type {HTMLSelectElement} */ (byId("game"));
const markInMenu = makeMenu(byId("pages"));
const chosen = stored("game", CLASSIC);
const hasChosen = stored("welcomed", false);
let leaving = new AbortController();
/** @type {Visit | undefined} */
let visit;
/** @type {Page} */
let page = {};

/** A page gets a fresh element to draw in, and a signal that tells it when it has been left. */
async function open() {
  leaving.abort();
  leaving = new AbortController();
  page = {};
  takeGameFromLink();
  const [game, { signal }] = [chosen.get(), leaving];
  const [setup, rules] = await Promise.all([call("table/setup", {}), call("table/rules", { game })]);
  if (signal.aborted || "offline" in setup || "offline" in rules) return;
  if ("error" in setup) put(byId("main"), problem(setup.error));
  else if ("error" in rules && game !== CLASSIC) choose(CLASSIC, rules.error);
  else if ("error" in rules) put(byId("main"), problem(rules.error));
  else show({ game: rules.game, rules, setup, signal });
}

function linkedPage() {
  const [wanted] = location.hash.slice(1).split("?");
  return Object.hasOwn(PAGES, wanted) ? wanted : "table";
}

/** `#table?game=uptime` opens that table. The choice then leaves the address, so that it can be changed. */
function takeGameFromLink() {
  const [name, query] = [linkedPage(), pageQuery()];
  const preset = query.get("game");
  if (preset === null || !PAGES[name].usesTable) return;
  chosen.set({ preset, changes: {} });
  query.delete("game");
  history.replaceState(null, "", `#${name}${String(query) && "?"}${query}`);
}

/** @param {Visit} opened */
function show(opened) {
  visit = opened;
  const isFirstVisit = !location.hash && !visit.setup.hasPlayed && !hasChosen.get();
  const name = isFirstVisit ? "welcome" : linkedPage();
  if (name !== "welcome") hasChosen.set(true);
  document.body.dataset.page = name;
  document.body.dataset.theme = name === "videocart" ? "videocart" : visit.rules.theme;
  for (const control of [gameList, byId("edit-rules")]) control.hidden = !PAGES[name].usesTable;
  markInMenu(name);
  setDoubleTapTime(visit.setup.doubleTapSeconds);
  listGames(visit);

  const root = html("div", { class: `page ${name}-page` });
  put(byId("main"), root);
  announce(""); // Or a screen reader would find the last page's words at the foot of this one.
  byId("main").scrollTo(0, 0);
  page = PAGES[name].open(root, visit);
  // So that keys can scroll the page.
  if (document.activeElement === document.body) focusGame();
}

/** @param {Visit} visit */
function listGames({ setup, rules }) {
  /** @type {[string, string][]} */
  const tables = setup.tables.map(({ name }) => [name, name]);
  const presets = { ...setup.presets, videocart: "Videocart rules" };
  if (!(rules.name in presets) && !tables.some(([name]) => name === rules.name)) {
    tables.push([rules.name, rules.title]);
  }
  const own = tables.length > 0 && html("optgroup", { label: "Your tables" }, options(tables));
  put(gameList, options(Object.entries(presets)), own);
  gameList.value = rules.name;
}

/**
 * @param {TableChoice} game
 * @param {string} [notice] Stays until it is dismissed, or another table is chosen.
 */
function choose(game, notice = "") {
  chosen.set(game);
  showNotice(notice);
  open();
}

/** @param {string} notice */
function turnPage(notice) {
  // A dialog belongs to the page that opened it.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  focusGame();
  showNotice(notice);
  open();
}

/** @param {string} words */
function showNotice(words) {
  const dismiss = button({ "aria-label": "Dismiss" }, () => showNotice(""), "×");
  put(byId("notice"), words && [html("p", { role: "alert" }, words), dismiss]);
}

function help() {
  if (visit) showHelp(visit, page);
}

sendKeysTo((key, event) => {
  if (key !== "?") return page.press?.(key, event) ?? false;
  help();
  return true;
});
gameList.onchange = () => choose({ preset: gameList.value, changes: {} });
byId("edit-rules").onclick = () => visit && editRules(visit, choose);
byId("help").onclick = help;
makeMuteButton(byId("mute"));
addEventListener("hashchange", () => turnPage(""));
// From a page that has set the address itself, and has something to say on the next.
addEventListener("navigated", (event) => turnPage(/** @type {CustomEvent<string>} */ (event).detail));
// From a page that leads to another table.
addEventListener("gamechosen", (event) => choose(/** @type {CustomEvent<TableChoice>} */ (event).detail));
addEventListener("reconnected", open);
open();
