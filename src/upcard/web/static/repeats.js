// Tells the second half of a doubled key or tap, which was not meant for whatever has appeared since the first.

const DRIFT_PIXELS = { finger: 24, mouse: 3 };

/** @type {WeakSet<Event>} */
const repeats = new WeakSet();
/** @type {KeyboardEvent | MouseEvent | null} */
let latest = null;
let doubleTapMs = 0;
let timer = 0;

/** @param {number} seconds */
export function setDoubleTapTime(seconds) {
  doubleTapMs = 1000 * seconds;
}

/** @param {Event} event */
export function isRepeat(event) {
  return repeats.has(event);
}

/** @param {KeyboardEvent | MouseEvent} event */
function echoesLatest(event) {
  if (event instanceof KeyboardEvent) {
    return event.repeat || (latest instanceof KeyboardEvent && latest.key === event.key);
  }
  const isFinger = "pointerType" in event && event.pointerType === "touch";
  if (!isFinger && event.detail > 1) return true;
  const drift = latest instanceof MouseEvent ? Math.hypot(event.x - latest.x, event.y - latest.y) : Infinity;
  return drift < DRIFT_PIXELS[isFinger ? "finger" : "mouse"];
}

/** @param {KeyboardEvent | MouseEvent | null} event */
function remember(event) {
  latest = event;
  if (event) document.body.dataset.justPressed = "key" in event ? event.key : "pointer";
  else delete document.body.dataset.justPressed;
}

/** @param {KeyboardEvent | MouseEvent} event */
function watch(event) {
  // A click that comes from a key has been seen already, as the key.
  if (event.type === "click" && event.detail === 0) return;
  if (echoesLatest(event)) repeats.add(event);
  remember(event);
  clearTimeout(timer);
  timer = setTimeout(remember, doubleTapMs, null);
}

addEventListener("keydown", watch, { capture: true });
addEventListener("click", watch, { capture: true });
