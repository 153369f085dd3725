// Holds a number that is typed before its field has appeared, so that the field never gets only the end of it.

/** @param {number} [keptMs] A number that has not been added to for this long is forgotten. */
export function makeTypeAhead(keptMs = Infinity) {
  let [typed, typedAt] = ["", 0];
  const keptAt = (/** @type {number} */ time) => (time - typedAt < keptMs ? typed : "");

  return {
    /**
     * @param {string} key
     * @param {KeyboardEvent} event
     */
    press(key, event) {
      const before = keptAt(event.timeStamp);
      const after = key === "backspace" ? before.slice(0, -1) : before + key;
      if (!/^[+-]?[\d.,]*$/.test(after)) return false;
      [typed, typedAt] = [after, event.timeStamp];
      return true;
    },

    take() {
      const kept = keptAt(performance.now());
      typed = "";
      return kept;
    },
  };
}
