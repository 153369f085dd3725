// Starts Python in a worker, with Upcard ready to import.

import { BUILD } from "./build.js";

export const HOME = "/upcard";
export const ANSWERS = `${HOME}/cache`;

const RUNTIME = new URL(BUILD.runtime, import.meta.url);
const APP = new URL("../", import.meta.url);

/** Its message is fit to show. */
export class FetchError extends Error {
  message = "Part of Upcard could not be fetched. Check your connection, and try again.";
}

/** @param {(bytes: number) => void} [count] Told of each piece as it arrives. */
export async function startPython(count) {
  /** @type {(error: unknown) => void} */
  let fail = () => {};
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    fail = reject;
  });
  // Pyodide fetches for itself. It reports no progress, and after a failure it would wait for ever.
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = (address) => watched(plainFetch(address), count, fail);
  WebAssembly.instantiateStreaming = (response, imports) =>
    instantiate(response, imports).catch((error) => {
      fail(error);
      return failure;
    });
  try {
    return await Promise.race([load(), failure]);
  } finally {
    [self.fetch, WebAssembly.instantiateStreaming] = [plainFetch, instantiate];
  }
}

async function load() {
  const code = fetched(new URL("upcard.zip", APP));
  const parts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, RUNTIME).href));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(parts).catch((error) => {
    throw error instanceof SyntaxError ? error : new FetchError();
  });
  /** @type {Python} */
  const python = await loadPyodide({
    indexURL: RUNTIME.href,
    packageBaseUrl: RUNTIME.href,
    lockFileContents: { ...BUILD.lock, packages: {} },
    createPyodideModule,
    env: { UPCARD_HOME: HOME },
  });
  // Under this version's name, which is what tells its cached answers from another's.
  const archive = `/${APP.pathname.split("/").at(-2)}.zip`;
  python.FS.writeFile(archive, await code, { canOwn: true });
  python.FS.mkdirTree(ANSWERS);
  python.pyimport("sys").path.insert(0, archive);
  return python;
}

/** NumPy, the kernels, and what reads a user's file. */
export function fetchPackages() {
  return Promise.all([fetched(new URL("packages.zip", RUNTIME)), fetched(new URL("kernels.wasm", APP))]);
}

/**
 * @param {Python} python
 * @param {Uint8Array[]} fetchedPackages
 */
export function installPackages(python, [packages, kernels]) {
  python.unpackArchive(packages, "zip", {
    extractDir: python.runPython("__import__('site').getsitepackages()[0]"),
  });
  python.FS.mkdirTree("/kernels");
  python.FS.writeFile("/kernels/kernels-128.so", kernels);
  python.runPython(`
import importlib, pathlib
from upcard.kernels import library
importlib.invalidate_caches()
library.FOLDER = pathlib.Path("/kernels")`);
}

/**
 * @param {Python} python
 * @param {Answers} answers
 */
export function writeAnswers(python, answers) {
  for (const [name, bytes] of answers) python.FS.writeFile(`${ANSWERS}/${name}`, bytes);
}

/** @param {URL} address */
async function fetched(address) {
  try {
    const response = await fetch(address);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // It has the same remedy as a refusal.
  }
  throw new FetchError();
}

/**
 * @param {Promise<Response>} asked
 * @param {((bytes: number) => void) | undefined} count
 * @param {(error: unknown) => void} fail
 */
async function watched(asked, count, fail) {
  const response = await asked.catch(() => Response.error());
  const isModule = response.url.endsWith(".wasm");
  async function follow() {
    const reader = response.ok ? response.clone().body?.getReader() : undefined;
    if (!reader) throw new FetchError();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read())
      count?.(piece.value.length);
  }
  // A second copy takes memory, and the module's compiler notices for itself if its download breaks off.
  if (count || !isModule || !response.ok) follow().catch(() => fail(new FetchError()));
  if (!isModule || response.headers.get("content-type") === "application/wasm") return response;
  // A browser compiles it only under its own type, which not every host knows.
  return new Response(response.body, { headers: { "content-type": "application/wasm" } });
}
