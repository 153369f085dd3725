/**
 * A value that this browser keeps between visits, if it keeps anything.
 * @template T
 * @param {string} name
 * @param {T} fallback
 */
export function stored(name, fallback) {
  let value = fallback;
  try {
    value = JSON.parse(localStorage.getItem(name) ?? "null") ?? fallback;
  } catch {
    // Storage is off, or holds nonsense.
  }
  return {
    get: () => value,
    /** @param {T} changed */
    set(changed) {
      value = changed;
      try {
        localStorage.setItem(name, JSON.stringify(value));
      } catch {
        // It lasts for this visit only.
      }
    },
  };
}
