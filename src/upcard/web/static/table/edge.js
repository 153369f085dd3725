// The house edge as the Rules form changes, and what each rule gives or takes.

import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { capitalised, signedPercent } from "../shared/text.js";
import { LOADING } from "../shared/widgets.js";

// The player's value at the two ends of the gauge.
const [KINDEST, HARSHEST] = [0.01, -0.03];

/** @param {number} ev */
function percent(ev) {
  return `${Math.abs(100 * ev).toFixed(2)}%`;
}

/**
 * @param {HTMLElement} mark
 * @param {number} ev
 */
function place(mark, ev) {
  mark.style.setProperty("--place", String(Math.max(0, Math.min(1, (KINDEST - ev) / (KINDEST - HARSHEST)))));
}

/**
 * @param {Element | null} badge
 * @param {number | undefined} change
 */
function showWorth(badge, change) {
  if (!badge) return;
  badge.className = `worth ${change && change > 0 ? "gives" : "takes"}`;
  // Some rules are worth a few thousandths of a per cent, which should not read as nothing.
  badge.textContent = change ? signedPercent(change, Math.abs(change) < 0.0001 ? 3 : 2) : "";
}

/**
 * Beside each rule, and summed on the heading of each group.
 * @param {HTMLFormElement} form
 * @param {TablePrice | null} edge
 */
export function showEffects(form, edge) {
  for (const group of form.querySelectorAll("details")) {
    let sum = 0;
    for (const row of group.querySelectorAll(".rule")) {
      const key = row.getAttribute("data-key") ?? "";
      const change = edge?.effects[key];
      showWorth(row.querySelector(".worth"), change ?? edge?.sideBets[key]);
      sum += change ?? 0;
    }
    showWorth(group.querySelector("summary .worth"), sum);
  }
}

/** @param {(edge: TablePrice | null) => void} onPriced */
export function makeEdgeMeter(onPriced) {
  const [side, figure] = [html("span", {}, "House edge"), html("b", {}, "…")];
  const [needle, classic] = [html("i", { class: "needle" }), html("i", { class: "classic" })];
  const gauge = html("div", { class: "gauge" });
  const note = html("p", { class: "quiet" }, LOADING);
  const root = html(
    "div",
    { class: "edge" },
    html("p", { "aria-live": "polite" }, side, " ", figure),
    gauge,
    note,
  );
  /** @type {TableChoice | null} */
  let wanted = null;
  let isAsking = false;

  /** @param {TablePrice} edge */
  function show(edge) {
    put(side, edge.ev > 0 ? "Your edge" : "House edge");
    put(figure, percent(edge.ev));
    place(needle, edge.ev);
    place(classic, edge.classicEv);
    if (!needle.isConnected) put(gauge, classic, needle);
    const against = `Classic has ${percent(edge.classicEv)}. Beside each rule: what it gives you (+) or takes (-).`;
    put(note, `With best play. ${against}`);
    onPriced(edge);
  }

  /** @param {string} [reason] */
  function showNothing(reason) {
    put(figure, "…");
    put(gauge);
    if (reason) put(note, capitalised(reason));
    onPriced(null);
  }

  /**
   * One request is out at a time, and rules that are changed again meanwhile are never priced.
   * @param {TableChoice | null} game Null while the form makes no sense.
   */
  async function price(game) {
    wanted = game;
    if (!game) showNothing();
    if (!game || isAsking) return;
    isAsking = true;
    root.ariaBusy = "true";
    const edge = await call("table/edge", { game });
    isAsking = false;
    root.ariaBusy = "false";
    if (wanted !== game) price(wanted);
    else if ("error" in edge) showNothing(edge.error);
    else show(edge);
  }

  return { root, price };
}
