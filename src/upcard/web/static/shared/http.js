// Carries the page's requests to the server, and notices when it goes away and comes back.

import { byId } from "./dom.js";
import { stored } from "./storage.js";

const RETRY_MS = 700;
const NO_KEY = 401;
// Kept in local storage, which unlike a cookie belongs to this port alone.
let key = stored("linkKey", "").get();
let isWaiting = false;
const keyTaken = takeKeyFromLink();

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function send(route, body) {
  await keyTaken;
  const response = await post(`api/${route}`, key, body).catch(() => undefined);
  if (!response || response.status === NO_KEY) {
    showBanner(response ? "locked" : "lost");
    if (!isWaiting) awaitServer();
    return { error: "Not connected.", offline: true };
  }
  return response.json().catch(() => ({ error: "The server could not answer. Its window may say why." }));
}

/**
 * @param {string} address
 * @param {string} bearing The key.
 * @param {object} body
 */
function post(address, bearing, body) {
  const headers = { authorization: `Bearer ${encodeURIComponent(bearing)}` };
  if (body instanceof File)
    return fetch(`${address}?${new URLSearchParams({ name: body.name })}`, { method: "POST", headers, body });
  const json = { ...headers, "content-type": "application/json" };
  return fetch(address, { method: "POST", headers: json, body: JSON.stringify(body) });
}

/** The key leaves the address bar. An old or mistyped one does not replace the one that works. */
async function takeKeyFromLink() {
  const offered = new URLSearchParams(location.search).get("key");
  if (offered === null) return;
  history.replaceState(null, "", location.pathname + location.hash);
  const response = await post("api/table/setup", offered, {}).catch(() => undefined);
  if (response?.status === NO_KEY) return;
  key = offered;
  stored("linkKey", "").set(key);
}

/** @param {"lost" | "locked" | null} shown */
function showBanner(shown) {
  byId("offline").hidden = !shown;
  for (const id of ["lost", "locked"]) byId(id).hidden = id !== shown;
}

async function awaitServer() {
  isWaiting = true;
  do {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    // The link may have been opened in another tab.
    key = stored("linkKey", key).get();
  } while ("offline" in (await send("table/setup", {})));
  isWaiting = false;
  showBanner(null);
  dispatchEvent(new Event("reconnected"));
}
