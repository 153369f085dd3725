// The links to the pages: the games and learning in the header, and the rest a step away.

import { html, put } from "../shared/dom.js";
import { focusGame } from "../shared/keyboard.js";
import { PAGES } from "./pages.js";

const EDGE_PIXELS = 8;
const HEADINGS = ["Play", "Study", "Counting"];

/**
 * @param {HTMLElement} nav
 * @returns {(name: string) => void} Marks the page that is open.
 */
export function makeMenu(nav) {
  const listed = Object.entries(PAGES).filter(([, page]) => page.group);
  const links = listed.map(([name, page]) => ({
    name,
    page,
    link: html("a", { href: `#${name}` }, page.title),
  }));
  /** @param {string} group */
  const linksTo = (group) => links.filter(({ page }) => page.group === group).map(({ link }) => link);
  const columns = HEADINGS.map((group) => html("div", {}, html("p", {}, group), linksTo(group)));
  const more = html("div", { id: "more", hidden: true }, columns);
  const opener = html("button", { "aria-controls": "more", "aria-expanded": "false" }, "More ▾");
  put(nav, linksTo("header"), opener, more);

  function place() {
    const { left, bottom } = opener.getBoundingClientRect();
    more.style.top = `${bottom + 2}px`;
    more.style.left = `${Math.min(left, innerWidth - more.offsetWidth - EDGE_PIXELS)}px`;
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    if (isOpen !== more.hidden) return;
    more.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
    if (isOpen) place();
    else if (nav.contains(document.activeElement)) focusGame();
  }

  /** @param {Event} event */
  function closeIfOutside({ target }) {
    if (![opener, more].some((part) => part.contains(/** @type {Node} */ (target)))) setOpen(false);
  }

  opener.onclick = () => setOpen(Boolean(more.hidden));
  more.onclick = () => setOpen(false);
  addEventListener("pointerdown", closeIfOutside);
  addEventListener("focusin", closeIfOutside);
  addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  addEventListener("hashchange", () => setOpen(false));
  addEventListener("resize", place);

  return (open) => {
    for (const { name, link } of links) link.ariaCurrent = name === open ? "page" : null;
    const isListed = PAGES[open].group !== "header" && open !== "welcome";
    opener.classList.toggle("current", isListed);
    put(opener, isListed ? `${PAGES[open].title} ▾` : "More ▾");
  };
}
