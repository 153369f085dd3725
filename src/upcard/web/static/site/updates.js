// Installs the site for use offline, and changes to a new version when no round is being played.

const LOOK_MS = 1000;
// Someone who has done nothing for this long is not in the middle of making up a bet.
const IDLE_MS = 8000;

let touchedAt = performance.now();

function isBetweenRounds() {
  const isIdle = document.hidden || performance.now() - touchedAt > IDLE_MS;
  return isIdle && document.querySelector("[data-between-rounds]") && !document.querySelector("dialog[open]");
}

export async function keepUpToDate() {
  const workers = navigator.serviceWorker;
  // Without one, as on a page that is not served over HTTPS, the site still works while online.
  const registration = await workers?.register("service_worker.js").catch(() => undefined);
  if (!registration) return;
  let [isInstalled, isOutdated, hasAsked] = [Boolean(workers.controller), false, false];

  function change() {
    // A reload would lose any play that storage has refused.
    if (document.getElementById("unsaved")) return;
    if (isOutdated) location.reload();
    hasAsked = Boolean(registration?.waiting);
    registration?.waiting?.postMessage("take over");
  }

  workers.addEventListener("controllerchange", () => {
    // Another tab may have asked, and then this one waits for its own round to end.
    [isOutdated, isInstalled] = [isInstalled, true];
    if (hasAsked) change();
  });
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => {
      touchedAt = performance.now();
    });
  }
  setInterval(() => isBetweenRounds() && change(), LOOK_MS);
  // Going to another page ends whatever was under way, and a hand that was open is in the save.
  addEventListener("hashchange", change);
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || registration.update().catch(() => {}),
  );
}
