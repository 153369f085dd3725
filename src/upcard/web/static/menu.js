// The links to the pages: the games and learning in the header, and the rest a step away.

import { html, put } from "./dom.js";
import { focusGame } from "./keyboard.js";
import { PAGES } from "./pages.js";

const EDGE_PIXELS = 8;

/**
 * @param {HTMLElement} nav
 * @returns {(name: string) => void} Marks the page that is open.
 */
export function makeMenu(nav) {
  const listed = Object.entries(PAGES).filter(([, page]) => !page.isUnlisted);
  const links = listed.map(([name, { title, isMain }]) => {
    return { name, isMain, link: html("a", { href: `#${name}` }, title) };
  });
  const main = links.filter(({ isMain }) => isMain).map(({ link }) => link);
  const others = links.filter(({ isMain }) => !isMain).map(({ link }) => link);
  const more = html("div", { id: "more", popover: true }, others);
  more.onclick = () => more.hidePopover();
  const opener = html("button", { popovertarget: "more" }, "More ▾");
  put(nav, main, opener, more);

  function place() {
    const { left, bottom } = opener.getBoundingClientRect();
    more.style.top = `${bottom + 2}px`;
    more.style.left = `${Math.min(left, innerWidth - more.offsetWidth - EDGE_PIXELS)}px`;
  }
  // It has no width until it is shown, so it is placed just before its first frame.
  more.addEventListener("beforetoggle", () => requestAnimationFrame(place));
  more.addEventListener("toggle", () => {
    if (!more.matches(":popover-open") && nav.contains(document.activeElement)) focusGame();
  });
  addEventListener("resize", place);

  return (open) => {
    for (const { name, link } of links) link.ariaCurrent = name === open ? "page" : null;
    opener.classList.toggle("current", !PAGES[open].isMain);
    put(opener, PAGES[open].isMain ? "More ▾" : `${PAGES[open].title} ▾`);
  };
}
