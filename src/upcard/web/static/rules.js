// The form for a table's rules. The server says whether they make sense, and what they are worth.

import { call } from "./api.js";
import { html, put } from "./dom.js";
import { makeEdgeMeter, showEffects } from "./edge.js";
import { isDialogOpen } from "./keyboard.js";
import { readChanges, ruleGroups } from "./rule_fields.js";
import { button, dialog, problem } from "./widgets.js";

/**
 * A refusal names keys, which the form knows by their labels. A key that is a plain word counts only at the start.
 * @param {string} error
 * @param {RuleKey[]} keys
 */
function inFormsWords(error, keys) {
  let words = error;
  for (const { key, label } of keys) {
    words = words.replace(new RegExp(key.includes("_") ? `\\b${key}\\b` : `^${key}\\b`, "g"), `“${label}”`);
  }
  return words;
}

/**
 * @param {HTMLFormElement} form
 * @param {TableRules} rules
 */
function showConsequences(form, { idle, cut }) {
  for (const row of form.querySelectorAll(".rule")) {
    row.classList.toggle("idle", idle.includes(row.getAttribute("data-key") ?? ""));
  }
  form.reshuffle_at.placeholder = String(cut.cards);
  form.penetration.placeholder = `${Math.round(100 * cut.penetration)}%`;
}

/**
 * Unfold and go to the first field that a refusal names.
 * @param {HTMLFormElement} form
 * @param {string} error
 */
function goToFault(form, error) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".fields [name]")]);
  const words = error.split(/[\s:]+/);
  const field = words.map((word) => fields.find(({ name }) => name === word)).find(Boolean);
  field?.closest("details")?.toggleAttribute("open", true);
  field?.focus();
}

/**
 * @param {Visit} visit
 * @param {(game: TableChoice, notice: string) => void} choose
 */
export async function editRules(visit, choose) {
  const layout = await call("rules/form");
  if ("error" in layout || isDialogOpen()) return;
  const { rules, setup } = visit;
  const saved = setup.tables.find((table) => table.name === rules.name);
  const name = html("input", { type: "text", placeholder: layout.defaultName, autocomplete: "off" });
  name.value = saved?.isNamed ? saved.name : "";
  const refusal = html("div", { class: "refusal" });
  const smallPrint =
    "Chips belong to the rules: a change makes a new table, and the old one stays in the list.";
  const meter = makeEdgeMeter((edge) => showEffects(form, edge));
  const form = html(
    "form",
    { class: "rules" },
    meter.root,
    html("div", { class: "scrolls" }, ruleGroups(layout, rules), html("p", { class: "quiet" }, smallPrint)),
    refusal,
    html(
      "div",
      { class: "naming" },
      html("label", {}, "Name", name),
      saved?.isNamed && button({ class: "danger" }, () => finish("tables/forget", saved), "Forget"),
      html("button", { class: "primary" }, "Use these rules"),
    ),
  );
  const game = () => ({ preset: saved?.name ?? visit.game.preset, changes: readChanges(form) });
  const refuse = (/** @type {string} */ error) => put(refusal, problem(inFormsWords(error, layout.keys)));
  let edits = 0;

  async function review() {
    const edit = ++edits;
    const described = await call("rules", game());
    if (edit !== edits) return;
    if ("error" in described) {
      refuse(described.error);
      meter.price(null);
      return;
    }
    put(refusal);
    showConsequences(form, described);
    meter.price(described.game);
  }

  /**
   * @param {"tables/save" | "tables/forget"} route
   * @param {object} request
   */
  async function finish(route, request) {
    edits += 1;
    const answer = await call(route, request);
    if ("error" in answer) {
      refuse(answer.error);
      goToFault(form, answer.error);
      return;
    }
    close();
    choose(answer.game, answer.words);
  }

  form.oninput = ({ target }) => target === name || review();
  form.onsubmit = (event) => {
    event.preventDefault();
    finish("tables/save", { name: name.value, game: game() });
  };
  const { close } = dialog("House rules", "wide", form);
  showConsequences(form, rules);
  meter.price(visit.game);
}
