// The QR code and its link, and who has come.

import { html, put, svg } from "../shared/dom.js";
import { button, dialog } from "../shared/widgets.js";
import { whenChanged } from "./shell.js";

// In squares. A camera needs this much white around the code.
const QUIET_ZONE = 4;

/** @param {string[]} rows */
function drawCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}

/** @param {PartyGuest} guest */
function drawGuest({ name, isSeated, isHere }) {
  const state = isHere ? !isSeated && "watching" : "away";
  return html("li", { class: state }, html("bdi", {}, name), state && html("small", {}, state));
}

/** @param {string[]} advice */
function showAdvice(advice) {
  const list = advice.map((line) => html("li", {}, line.replaceAll("`", "")));
  dialog("If phones cannot connect", "narrow", html("ul", { class: "reaching" }, list));
}

export function makeInvitation() {
  const code = html("div", { class: "code" });
  const guests = html("ul", { class: "guests", "aria-label": "Guests", tabindex: 0 });
  const showCode = whenChanged(
    (
      /** @type {Pick<Hosting, "link" | "qr" | "advice" | "unreachable">} */ {
        link,
        qr,
        advice,
        unreachable,
      },
    ) => {
      const [address, letters] = link.replace("http://", "").split("#");
      const written = html(
        "p",
        { class: "link" },
        html("span", {}, address),
        html("span", {}, `#${letters}`),
      );
      const help = button({ class: "plain" }, () => showAdvice(advice), "Cannot connect?");
      const warning = unreachable && html("p", { class: "unreachable" }, unreachable);
      put(code, drawCode(qr), html("div", {}, html("h2", {}, "Scan to join"), written, warning, help));
    },
  );
  const showGuests = whenChanged((/** @type {PartyGuest[]} */ list) => put(guests, list.map(drawGuest)));

  return {
    root: html("section", { class: "invitation", "aria-label": "Invitation" }, code, guests),

    /** @param {PartyUpdate} update */
    show({ room, host: { link, qr, advice, unreachable } }) {
      showCode({ link, qr, advice, unreachable });
      showGuests(room.guests);
    },
  };
}
