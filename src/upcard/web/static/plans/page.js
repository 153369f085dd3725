// One page for the long run: a counter's plan, and anyone's trips.

import { html, put } from "../shared/dom.js";
import { GUIDES } from "../shared/page_guides.js";
import { houseRules, pageQuery } from "../shared/widgets.js";
import { tripPanel } from "../trips/panel.js";
import { planPanel } from "./panel.js";

/**
 * By what follows the question mark in the address.
 * @type {Record<string, {title: string, open: (root: HTMLElement, visit: Visit) => unknown}>}
 */
const TABS = {
  plan: { title: "A counter's plan", open: planPanel },
  trip: { title: "Trips", open: tripPanel },
};

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function plansPage(root, visit) {
  const [wanted = ""] = pageQuery().keys();
  const chosen = Object.hasOwn(TABS, wanted) ? wanted : "plan";
  const tabs = Object.entries(TABS).map(([name, { title }]) =>
    html("a", { href: `#plans?${name}`, "aria-current": name === chosen && "page" }, title),
  );
  const body = html("div", { class: "tab" });
  const top = html("div", { class: "tabs" }, html("h2", {}, `Plans and trips: ${visit.rules.title}`), tabs);
  put(root, html("section", { class: "panel" }, top, houseRules(visit.rules), body));
  TABS[chosen].open(body, visit);
  return chosen === "trip" ? { about: GUIDES.trips } : {};
}

/**
 * Trips alone, for someone who has no interest in counting.
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function tripsPage(root, visit) {
  const body = html("div", { class: "tab" });
  root.classList.add("plans-page");
  put(
    root,
    html(
      "section",
      { class: "panel" },
      html("h2", {}, `Trips: ${visit.rules.title}`),
      houseRules(visit.rules),
      body,
    ),
  );
  tripPanel(body, visit);
  return {};
}
