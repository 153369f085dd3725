// A worker that does one background job at a time, for helpers.js.

import { ANSWERS, FetchError, fetchPackages, installPackages, startPython, writeAnswers } from "./python.js";

const tell = (/** @type {FromHelper} */ message) => postMessage(message);

async function start() {
  const [python, packages] = await Promise.all([startPython(), fetchPackages()]);
  installPackages(python, packages);
  return { python, helper: python.pyimport("upcard.site.helper") };
}

const started = start();

self.onmessage = async ({ data: { work, answers } }) => {
  try {
    const { python, helper } = await started;
    writeAnswers(python, answers);
    const before = new Set(python.FS.readdir(ANSWERS));
    const pickled = helper.work_on(work, (/** @type {string} */ doing, /** @type {number} */ share) =>
      tell({ doing, share }),
    );
    /** @type {string[]} */
    const added = python.FS.readdir(ANSWERS).filter((/** @type {string} */ name) => !before.has(name));
    const found = new Map(added.map((name) => [name, python.FS.readFile(`${ANSWERS}/${name}`)]));
    tell({ reply: pickled.toJs(), answers: found });
    pickled.destroy();
  } catch (error) {
    console.error(error);
    tell({
      failed: error instanceof FetchError ? error.message : "This device may be short of memory. Try again.",
    });
  }
};
