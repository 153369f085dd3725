// The browser's own database, which holds the save in blocks, and the answer cache.

// Other sites may share this origin, each in its own folder.
const NAME = `upcard ${new URL("../../", import.meta.url).pathname}`;
const MOST_ANSWERS = 200;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

function connect() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("blocks", { keyPath: "place" }).createIndex("generation", "generation");
    opening.result.createObjectStore("file");
    opening.result.createObjectStore("answers");
  };
  return resultOf(opening).then((database) => {
    // As when the user clears the site's data. The next use connects again.
    database.onversionchange = database.onclose = () => {
      database.close();
      connection = undefined;
    };
    return database;
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * All or nothing, and one tab at a time. It ends only once the browser has stored what was written.
 * @template T
 * @param {string[]} stores
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
 */
export async function transaction(stores, mode, work) {
  try {
    connection ??= connect();
    const opened = (await connection).transaction(stores, mode);
    const ended = new Promise((resolve, reject) => {
      opened.oncomplete = resolve;
      opened.onabort = () => reject(opened.error);
    });
    const worked = work(...stores.map((name) => opened.objectStore(name)));
    worked.catch(() => opened.abort()).catch(() => {});
    return (await Promise.all([worked, ended]))[0];
  } catch (error) {
    connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
    throw error;
  }
}

/** @returns {Promise<Answers>} A fault here only means working them out again. */
export function readAnswers() {
  const reading = transaction(["answers"], "readwrite", async (store) => {
    const [names, files] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    if (names.length > MOST_ANSWERS) store.clear();
    return new Map(names.map((name, place) => [String(name), files[place]]));
  });
  return reading.catch(() => new Map());
}

/** @param {Answers} answers */
export function keepAnswers(answers) {
  const keeping = transaction(["answers"], "readwrite", async (store) => {
    for (const [name, bytes] of answers) store.put(bytes, name);
  });
  return keeping.catch(() => {});
}
