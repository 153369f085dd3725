// Keeps SQLite's file, which lives in the worker's memory, in step with the browser's storage.
//
// Only the blocks that a move changed are written, so a long career costs a move nothing. Each write is one
// transaction, and makes a new generation of the file. A tab may write only on top of the newest generation, so two
// tabs cannot fork a game: the one that comes second throws its change away, and answers the request again.

import { resultOf, transaction } from "./storage.js";

const BLOCK = 16_384;
// Where SQLite keeps the save's format.
const FORMAT_AT = 60;

/** @typedef {{ generation: number, size: number }} Head */
/** @typedef {{ place: number, generation: number, bytes: Uint8Array }} Block */
/** @typedef {{ head: Head | undefined, blocks: Block[] }} Stored */

/**
 * What has been stored since a generation. With no head, nothing is stored at all.
 * @param {number} since
 * @returns {Promise<Stored>}
 */
export function readStored(since) {
  return transaction(["file", "blocks"], "readonly", async (file, blocks) => {
    /** @type {Head | undefined} */
    const head = await resultOf(file.get("head"));
    if (!head || head.generation === since) return { head, blocks: [] };
    const newer = blocks.index("generation").getAll(IDBKeyRange.lowerBound(since, true));
    return { head, blocks: await resultOf(since === 0 ? blocks.getAll() : newer) };
  });
}

export class Save {
  /** @type {Unsaved} */
  unsaved = "";
  /** It goes up whenever changes are thrown away. */
  reloads = 0;
  #generation = 0;
  /** @type {Set<number>} The blocks that storage has yet to be given. */
  #changed = new Set();
  #queue = Promise.resolve();
  #files;
  #stream;
  #write;
  #reopen;

  /**
   * @param {Python} files Pyodide's file system.
   * @param {string} path
   * @param {(load: () => void) => void} reopen Closes the save, calls `load`, and opens it again.
   */
  constructor(files, path, reopen) {
    files.writeFile(path, new Uint8Array());
    const { node } = files.lookupPath(path);
    const { write } = node.stream_ops;
    /** @type {(stream: unknown, from: unknown, offset: number, length: number, at: number) => number} */
    const noting = (stream, from, offset, length, at) => {
      for (let place = Math.floor(at / BLOCK); place * BLOCK < at + length; place++) this.#changed.add(place);
      return write(stream, from, offset, length, at);
    };
    node.stream_ops = { ...node.stream_ops, write: noting };
    this.#files = files;
    this.#stream = files.open(path, "r+");
    this.#write = write;
    this.#reopen = reopen;
  }

  get size() {
    return /** @type {number} */ (this.#files.fstat(this.#stream.fd).size);
  }

  get format() {
    return this.#read(FORMAT_AT, 4).join();
  }

  /** @param {Stored | undefined} stored All of it, or nothing if storage could not be read. */
  load(stored) {
    this.#reopen(() => {
      this.#files.ftruncate(this.#stream.fd, 0);
      this.#changed.clear();
      this.#generation = 0;
      if (stored) this.#apply(stored);
      else this.unsaved = "refused";
    });
    this.reloads += 1;
  }

  /** For a save that cannot be opened. Storage keeps it, and play goes on with an empty one. */
  setAside() {
    this.#files.ftruncate(this.#stream.fd, 0);
    this.unsaved = "unreadable";
  }

  /** Take up what other tabs have stored. */
  catchUp() {
    return this.#inTurn(async () => {
      if (this.unsaved) return;
      const stored = await readStored(this.#generation).catch(() => undefined);
      // Changes that are still to be stored meet the newer generation then.
      if (stored?.head && stored.head.generation > this.#generation && this.#changed.size === 0)
        this.#apply(stored);
    });
  }

  /** @param {boolean} [replacing] Whatever storage holds makes way, as it does for a backup that is restored. */
  store(replacing = false) {
    return this.#inTurn(async () => {
      const isCutOff = this.unsaved === "apart" || this.unsaved === "unreadable";
      if (!replacing && (isCutOff || this.#changed.size === 0)) return;
      try {
        const isStored = await this.#put(replacing);
        if (isStored) this.unsaved = "";
        // Play that storage refused is the player's to keep or to drop, so it is not thrown away.
        else if (this.unsaved) this.unsaved = "apart";
        else this.load(await readStored(0));
      } catch {
        if (!isCutOff) this.unsaved = "refused";
      }
    });
  }

  /** @param {boolean} replacing */
  async #put(replacing) {
    /** @type {number[]} */
    let places = [];
    try {
      const generation = await transaction(["file", "blocks"], "readwrite", async (file, blocks) => {
        /** @type {Head | undefined} */
        const head = await resultOf(file.get("head"));
        if (head && head.generation !== this.#generation && !replacing) return 0;
        const { size } = this;
        const all = Math.ceil(size / BLOCK);
        // With no head, the browser has cleared its storage, and needs the whole file again.
        places =
          head && !replacing ? [...this.#changed].filter((place) => place < all) : [...Array(all).keys()];
        this.#changed.clear();
        const next = Math.max(head?.generation ?? 0, this.#generation) + 1;
        for (const place of places)
          blocks.put({ place, generation: next, bytes: this.#read(place * BLOCK, BLOCK) });
        if (head && head.size > size) blocks.delete(IDBKeyRange.lowerBound(all));
        file.put({ generation: next, size }, "head");
        return next;
      });
      this.#generation = generation || this.#generation;
      return generation > 0;
    } catch (error) {
      for (const place of places) this.#changed.add(place);
      throw error;
    }
  }

  /** @param {Stored} stored SQLite sees by the file's own counter that it has changed. */
  #apply({ head, blocks }) {
    if (!head) return;
    this.#files.ftruncate(this.#stream.fd, head.size);
    for (const { place, bytes } of blocks) {
      const length = Math.min(bytes.length, head.size - place * BLOCK);
      if (length > 0) this.#write(this.#stream, bytes, 0, length, place * BLOCK);
    }
    this.#generation = head.generation;
  }

  /** @type {(at: number, length: number) => Uint8Array} */
  #read(at, length) {
    const bytes = new Uint8Array(length);
    this.#files.read(this.#stream, bytes, 0, length, at);
    return bytes;
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    this.#queue = this.#queue.then(step);
    return this.#queue;
  }
}
