// Asking Python for something. It is behind a server, or on the static site in a worker.

export const IS_SITE = "site" in document.documentElement.dataset;

const transport = IS_SITE ? import("../site/transport.js") : import("./http.js");

/**
 * The reply, with `error` if it was refused, and `offline` too if the server could not be reached.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} body
 * @returns {Promise<Routes[Route][1] | Refusal>}
 */
export async function call(route, body) {
  return (await transport).send(route, body);
}
