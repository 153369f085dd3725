// The form for a table's rules. The server says whether they make sense, and what they are worth.

import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { isDialogOpen } from "../shared/keyboard.js";
import { button, dialog, problem } from "../shared/widgets.js";
import { makeEdgeMeter, showEffects } from "./edge.js";
import { readChanges, ruleGroups } from "./rule_fields.js";

/**
 * @param {HTMLFormElement} form
 * @param {TableRules} rules
 */
function showConsequences(form, { idle, cutCards, penetration }) {
  for (const row of form.querySelectorAll(".rule")) {
    row.classList.toggle("idle", idle.includes(row.getAttribute("data-key") ?? ""));
  }
  form.reshuffle_at.placeholder = String(cutCards);
  form.penetration.placeholder = penetration;
}

/**
 * Gives a function to call when the shoe changes size. It turns a cut in cards into the share that it was.
 * @param {HTMLFormElement} form
 */
function penetrationKeeper(form) {
  const cut = () => ({
    decks: form.decks.value,
    deck: form.deck.value,
    reshuffle_at: form.reshuffle_at.value,
  });
  let asSet = cut();
  form.reshuffle_at.addEventListener("input", () => {
    asSet = cut();
  });
  return async () => {
    if (!form.reshuffle_at.value.trim()) return;
    const before = await call("table/rules", { game: { changes: asSet } });
    if ("error" in before || before.values.reshuffle_at === null) {
      asSet = cut();
      return;
    }
    form.reshuffle_at.value = "";
    form.penetration.value = before.penetration;
  };
}

/**
 * Unfold and go to the first field that a refusal names by its label.
 * @param {HTMLFormElement} form
 * @param {string} error
 * @param {Record<string, string>} labels
 */
function goToFault(form, error, labels) {
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll(".fields [name]:not([name=side_bets])"),
  ]);
  const named = [...error.matchAll(/“(.+?)”/g)].map(([, label]) => label);
  const field = named.map((label) => fields.find(({ name }) => labels[name] === label)).find(Boolean);
  field?.closest("details")?.toggleAttribute("open", true);
  field?.focus();
}

/**
 * @param {Visit} visit
 * @param {(game: TableChoice, notice: string) => void} choose
 */
export async function editRules(visit, choose) {
  const layout = await call("table/form", {});
  if ("error" in layout || isDialogOpen() || visit.signal.aborted) return;
  const { rules, setup } = visit;
  const { labels } = layout;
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
      saved?.isNamed &&
        button({ class: "danger" }, () => finish(call("table/forget", { name: saved.name })), "Forget"),
      html("button", { class: "primary" }, "Use these rules"),
    ),
  );
  const game = () => ({ preset: saved?.name ?? visit.game.preset, changes: readChanges(form) });
  const refuse = (/** @type {string} */ error) => put(refusal, problem(error));
  let edits = 0;
  const keepPenetration = penetrationKeeper(form);

  async function review() {
    const edit = ++edits;
    const described = await call("table/rules", { game: game() });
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

  /** @param {Promise<ChosenTable | Refusal>} asked */
  async function finish(asked) {
    edits += 1;
    const answer = await asked;
    if ("error" in answer) {
      refuse(answer.error);
      goToFault(form, answer.error, labels);
      return;
    }
    close();
    choose(answer.game, answer.words);
  }

  form.oninput = async ({ target }) => {
    if (target === form.decks || target === form.deck) await keepPenetration();
    if (target !== name) review();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    finish(call("table/save", { name: name.value, game: game() }));
  };
  const { close } = dialog("House rules", "wide", form);
  showConsequences(form, rules);
  meter.price(visit.game);
}
