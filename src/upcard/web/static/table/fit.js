// Sizes the cards to the felt, so that the page never has to scroll to a hand.

// From the grandest down. "compact" drops the chips, and "crowded" the legend and side bets' circles too.
const LOOKS = [
  ...[210, 184, 160, 140, 124, 112, 100, 90, 80, 72, 64, 58, 52].map((width) => ({ width, classes: "" })),
  ...[58, 52, 46, 40].map((width) => ({ width, classes: "compact" })),
  ...[46, 40, 34].map((width) => ({ width, classes: "compact crowded" })),
];
// However few the hands, some felt shows around them.
const CARDS_ACROSS = 4.2;

/**
 * @param {HTMLElement} felt
 * @param {HTMLElement} seats Scrolls to the hand in play, if even the smallest cards do not fit.
 * @param {AbortSignal} signal
 * @returns {(crowd: string) => void} Call after drawing. Cards grow again only when `crowd` changes.
 */
export function fitCards(felt, seats, signal) {
  let size = 0;
  let lastCrowd = "";

  function overflows() {
    // Offsets, unlike scroll sizes, leave out cards that are still in the air.
    const boxes = /** @type {HTMLElement[]} */ ([...seats.children]);
    const bottom = Math.max(...boxes.map((seat) => seat.offsetTop + seat.offsetHeight));
    return bottom > seats.clientHeight + 1 || boxes.some((seat) => seat.offsetWidth > seats.clientWidth);
  }

  /** @param {number} largest */
  function fit(largest) {
    for (size = largest; ; size++) {
      const { width, classes } = LOOKS[size];
      felt.style.setProperty("--card-width", `${width}px`);
      felt.className = `felt ${classes}`;
      const looksRight = width * CARDS_ACROSS <= Math.min(felt.clientWidth, felt.clientHeight);
      if (size === LOOKS.length - 1 || (looksRight && !overflows())) break;
    }
    const mustScroll = overflows();
    seats.classList.toggle("scrolls", mustScroll);
    if (mustScroll) seats.tabIndex = 0;
    else seats.removeAttribute("tabindex");

    const asked = seats.querySelector(".in-play") ?? seats.querySelector(".asked");
    if (mustScroll && asked instanceof HTMLElement) {
      seats.scrollTop = asked.offsetTop - Math.max(0, seats.clientHeight - asked.offsetHeight) / 2;
    }
  }

  const observer = new ResizeObserver(() => fit(0));
  observer.observe(felt);
  signal.addEventListener("abort", () => observer.disconnect());
  return (crowd) => {
    fit(crowd === lastCrowd ? size : 0);
    lastCrowd = crowd;
  };
}
