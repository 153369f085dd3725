// Dialogs for who sits at the table: joining, leaving and changing a name.

import { html, put } from "../shared/dom.js";
import { button, dialog, options, problem } from "../shared/widgets.js";

/** @typedef {{ text: string, player?: string }} Names */
/** @typedef {(names: Names, onAccepted: () => void) => Promise<string>} Send Gives any refusal. */
/** @typedef {(names: Names) => unknown} Submit */

/** @param {ShownTable} view */
const people = (view) => view.seats.filter((seat) => !seat.isBot);

/**
 * A dialog that stays open, with the reason, if the server refuses.
 * @param {string} title
 * @param {Send} send
 * @param {(submit: Submit) => import("../shared/dom.js").Child} draw
 */
function ask(title, send, draw) {
  const refusal = html("div");
  /** @param {Names} names */
  async function submit(names) {
    const error = await send(names, close);
    put(refusal, error && problem(error));
  }
  const { close } = dialog(title, "narrow", html("div", { class: "scrolls" }, draw(submit), refusal));
}

/**
 * @param {string} placeholder
 * @param {string} verb
 * @param {(name: string) => unknown} submit
 */
export function nameForm(placeholder, verb, submit) {
  const name = html("input", { type: "text", placeholder, autofocus: true, "aria-label": "Name" });
  const form = html("form", { class: "inline" }, name, html("button", { class: "primary" }, verb));
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(name.value);
  };
  return form;
}

/**
 * @param {Absentee[]} players
 * @param {Submit} submit
 * @param {Absentee} [focused]
 */
function playerButtons(players, submit, focused) {
  const buttons = players.map((player) => {
    const label = [html("bdi", {}, player.name), html("b", {}, player.bankroll)];
    return button({ autofocus: player === focused }, () => submit({ text: player.name }), label);
  });
  return html("div", { class: "players" }, buttons);
}

/**
 * @param {TableStatus} state
 * @param {Send} send
 */
export function askWhoJoins({ freeName, away }, send) {
  ask("Who is joining?", send, (submit) => [
    nameForm(freeName ?? "", "Join", (text) => submit({ text })),
    away.length > 0 && [
      html("p", { class: "quiet" }, "Away, with their chips kept:"),
      playerButtons(away, submit),
    ],
  ]);
}

/**
 * @param {TableStatus} state
 * @param {Send} send
 */
export function askWhoLeaves({ view }, send) {
  ask("Who is leaving?", send, (submit) => [
    playerButtons(people(view), submit, view.seats[view.turn ?? 0]),
    html("p", { class: "quiet" }, "Their chips are kept, and Join brings them back."),
  ]);
}

/**
 * @param {TableStatus} state
 * @param {Send} send
 */
export function askNewName({ view }, send) {
  const who = html("select", {}, options(people(view).map(({ name }) => [name, name])));
  who.value = view.seats[view.turn ?? 0].name;
  ask("Change a name", send, (submit) => [
    html("label", { hidden: who.length === 1 }, "Player", who),
    nameForm("New name", "Rename", (text) => submit({ text, player: who.value })),
    html("p", { class: "quiet" }, "Chips and history go with the player."),
  ]);
}
