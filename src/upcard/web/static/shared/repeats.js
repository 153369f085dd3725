// Tells the second half of a doubled key or tap, which was not meant for whatever has appeared since the first.
//
// It goes by the events' own times, since a busy page may handle two presses long after they were made.

const DRIFT_PIXELS = 24;

/** @type {WeakMap<Event, Event>} Each second half, and the press before it. */
const repeats = new WeakMap();
/** @type {WeakMap<Event, string>} The run that each press was a part of. */
const runs = new WeakMap();
/** @type {KeyboardEvent | MouseEvent | undefined} */
let latest;
let [latestAt, doubleTapMs] = [0, 0];

/** @param {number} seconds */
export function setDoubleTapTime(seconds) {
  doubleTapMs = 1000 * seconds;
}

/** @param {Event} event */
export function isRepeat(event) {
  return repeats.has(event);
}

/**
 * For controls that are meant to be pressed in quick runs, such as chips. A second half counts there only if
 * the first half was on them too, and not on a button that they have taken the place of.
 * @param {string} run Names the controls that go together.
 * @param {Event} event
 */
export function joinsRun(run, event) {
  const first = repeats.get(event);
  if (first && runs.get(first) !== run) return false;
  runs.set(event, run);
  return true;
}

/**
 * @param {KeyboardEvent | MouseEvent} event
 * @param {KeyboardEvent | MouseEvent} before
 */
function echoes(event, before) {
  const isSoon = event.timeStamp - latestAt < doubleTapMs;
  if ("key" in event) return event.repeat || (isSoon && "key" in before && before.key === event.key);
  return isSoon && "x" in before && Math.hypot(event.x - before.x, event.y - before.y) < DRIFT_PIXELS;
}

/** @param {KeyboardEvent | MouseEvent} event */
function watch(event) {
  // A click that comes from a key has been seen already, as the key.
  if (event.type === "click" && event.detail === 0) return;
  if (latest && echoes(event, latest)) repeats.set(event, latest);
  [latest, latestAt] = [event, event.timeStamp];
}

addEventListener("keydown", watch, { capture: true });
addEventListener("click", watch, { capture: true });
