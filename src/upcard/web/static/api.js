// Talking to the server, and noticing when it goes away and comes back.

import { byId } from "./dom.js";

const RETRY_MS = 700;
const banner = byId("offline");

/**
 * The server's answer, with `error` if it refused and `offline` if it could not be reached.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} [body] Posted as JSON, unless it is a query or a file.
 * @returns {Promise<Routes[Route] | Refusal>}
 */
export async function call(route, body) {
  let response;
  try {
    response = await send(`api/${route}`, body);
  } catch {
    if (banner.hidden) awaitServer();
    return { error: "Not connected.", offline: true };
  }
  return response.json().catch(() => ({ error: "The server could not answer. Its window may say why." }));
}

/**
 * @param {string} address
 * @param {object} [body]
 */
function send(address, body) {
  if (!body) return fetch(address);
  if (body instanceof URLSearchParams) return fetch(`${address}?${body}`);
  if (body instanceof File)
    return fetch(`${address}?${new URLSearchParams({ name: body.name })}`, { method: "POST", body });
  const headers = { "content-type": "application/json" };
  return fetch(address, { method: "POST", headers, body: JSON.stringify(body) });
}

async function awaitServer() {
  banner.hidden = false;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while ("offline" in (await call("setup")));
  banner.hidden = true;
  dispatchEvent(new Event("reconnected"));
}
