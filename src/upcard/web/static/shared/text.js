// Numbers and words as the page prints them.

/** @param {string} words */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {number} [digits] Left out, it is an amount of chips.
 */
export function signed(number, digits) {
  return number.toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits ?? 1,
  });
}

/**
 * @param {number} share
 * @param {number} digits
 */
export function signedPercent(share, digits) {
  return `${signed(100 * share, digits)}%`;
}
