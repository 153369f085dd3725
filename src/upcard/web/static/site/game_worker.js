// The worker that answers the page. Nothing that a request changed is shown until it has been stored.

import { BUILD } from "./build.js";
import { Helpers } from "./helpers.js";
import { FetchError, fetchPackages, HOME, installPackages, startPython, writeAnswers } from "./python.js";
import { readStored, Save } from "./save.js";
import { readAnswers } from "./storage.js";

// What is fetched for later waits until these are not all that has been asked, or for this long.
const OPENING = ["table/setup", "table/rules", "table/status", "welcome/games"];
const OPENING_MS = 4000;
// The share of the progress bar that fetching takes. Starting Python is the rest.
const FETCHING = 0.85;

const tell = (/** @type {FromGame} */ message) => postMessage(message);

async function start() {
  const [stored, answers] = [readStored(0).catch(() => undefined), readAnswers()];
  let fetched = 0;
  const python = await startPython((bytes) => {
    fetched += bytes;
    tell({ loaded: FETCHING * Math.min(1, fetched / BUILD.firstBytes) });
  });
  writeAnswers(python, await answers);
  const helpers = new Helpers(await answers, (found) => writeAnswers(python, found));
  const game = python.pyimport("upcard.site.game").Game(helpers);
  helpers.runner = game.runner;
  let fault = "";
  const save = new Save(python.FS, `${HOME}/upcard.db`, (load) => {
    game.close();
    load();
    fault = game.open();
    if (fault) {
      save.setAside();
      game.open();
    }
  });
  save.load(await stored);
  await save.store();
  tell({ loaded: 1 });
  return { python, helpers, game, save, fault: () => fault };
}

const started = start();
started.catch((error) => {
  console.error(error);
  tell({ failed: error instanceof FetchError ? "unfetched" : "too-old" });
});

/** @type {Unsaved} */
let unsaved = "";
/** @type {Promise<void> | undefined} */
let packages;
let [isSettled, hasStored] = [false, false];

async function settle() {
  if (isSettled) return;
  isSettled = true;
  (await started).helpers.begin();
  tell({ news: "settled" });
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<object>}
 */
async function ask(route, body) {
  const { python, game } = await started;
  const isFile = body instanceof File;
  const content = isFile
    ? new Uint8Array(await body.slice(0, game.bytes_to_read()).arrayBuffer())
    : undefined;
  const asking = game.answer(route, JSON.stringify(isFile ? { name: body.name } : body), content);
  try {
    return JSON.parse(await asking);
  } catch (error) {
    // Few requests need more than Python's own library, so the rest is fetched only for those.
    if (
      /** @type {Python} */ (error).type !== "ModuleNotFoundError" ||
      python.FS.analyzePath("/kernels").exists
    )
      throw error;
    packages ??= fetchPackages().then((found) => installPackages(python, found));
    await packages.finally(() => {
      packages = undefined;
    });
    return ask(route, body);
  }
}

/**
 * @param {string} route
 * @param {object} body
 */
async function answer(route, body) {
  const { save, fault } = await started;
  while (true) {
    const { format } = save;
    await save.catchUp();
    if (save.format !== format) tell({ news: "outdated" });
    const { reloads } = save;
    const reply = await ask(route, body).catch((error) => {
      console.error(error);
      return {
        error: error instanceof FetchError ? error.message : "Upcard could not answer. Reload the page.",
      };
    });
    await save.store(route === "backup/restore" && !("error" in reply));
    if (save.unsaved !== unsaved) tell({ unsaved: save.unsaved, fault: fault() });
    unsaved = save.unsaved;
    if (save.reloads === reloads) return reply;
  }
}

self.onmessage = async ({ data: { id, route, body } }) => {
  // A request that is no move may be waiting for a helper.
  const isMove = route.endsWith("/act");
  if (!isMove && !OPENING.includes(route)) settle();
  tell({ id, reply: await answer(route, body) });
  if (!isSettled) setTimeout(settle, isMove ? 0 : OPENING_MS);
  if (isMove && !hasStored) tell({ news: "stored" });
  hasStored ||= isMove;
};
