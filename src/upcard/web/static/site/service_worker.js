// Keeps one whole version of the site for use offline. The build puts `SITE` above this.

const scope = /** @type {any} */ (self);
// Other sites may share this origin, each in its own folder.
const PREFIX = `upcard ${scope.registration.scope} `;
const CACHE = PREFIX + SITE.version;

/** It fails unless every file is the one that was built, and the version in use then stays. */
async function install() {
  const cache = await caches.open(CACHE);
  const page = await fetch("./", { cache: "reload" });
  const text = await page.text();
  if (!page.ok || !text.includes(SITE.app)) throw new Error("The host has yet to serve the new page.");
  const files = Object.entries(SITE.files).map(async ([path, integrity]) => {
    // A file in a folder is named by its contents, so an earlier version's copy will do.
    const isVersioned = path.includes("/");
    const kept = isVersioned && (await caches.match(path));
    await cache.put(
      path,
      kept || (await fetch(path, { integrity, cache: isVersioned ? "default" : "reload" })),
    );
  });
  await Promise.all(files);
  await cache.put("./", new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

/** The version before stays, since another tab may be finishing a round with it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  /** @type {string[]} */
  const whole = [];
  for (const name of others) if (await caches.match("./", { cacheName: name })) whole.push(name);
  await Promise.all(others.filter((name) => name !== whole.at(-1)).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const path = new URL(request.url).pathname.slice(new URL(scope.registration.scope).pathname.length);
  const wanted = ["", "index.html"].includes(path) ? "./" : request;
  return (await caches.match(wanted, { cacheName: CACHE })) ?? (await caches.match(wanted)) ?? fetch(request);
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
scope.onmessage = () => scope.skipWaiting();
