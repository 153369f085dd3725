// The fields of the Rules form. The server says which keys there are, and what each may be.

import { html } from "../shared/dom.js";
import { capitalised, grouped } from "../shared/text.js";
import { options } from "../shared/widgets.js";

/**
 * @param {string} label
 * @param {string} meaning
 * @param {string} key The rule that it belongs to.
 * @param {HTMLElement} input
 */
function row(label, meaning, key, input) {
  const gloss = meaning.toLowerCase() !== label.toLowerCase() && html("small", {}, capitalised(meaning));
  const worth = html("span", { class: "worth" });
  return html("label", { class: "rule", "data-key": key }, html("span", {}, label, gloss), worth, input);
}

/**
 * Not a number input, which refuses 1,000 and 75% and changes under a scrolling wheel.
 * @param {string} name
 * @param {RuleValue | null} value
 */
function numberInput(name, value) {
  const text = typeof value === "number" ? grouped(value) : value;
  return html("input", { type: "text", inputmode: "decimal", autocomplete: "off", name, value: text });
}

/**
 * @param {RuleField} rule
 * @param {RuleValue | null} value
 */
function input({ key, choices, min, max }, value) {
  if (typeof value === "boolean") return html("input", { type: "checkbox", name: key, checked: value });
  const isShortRange = max - min < 10;
  if (!choices && !isShortRange) return numberInput(key, value);
  const values = (choices ?? Array.from({ length: max - min + 1 }, (_, step) => min + step)).map(String);
  const list = html(
    "select",
    { name: key },
    options(values.map((each) => [each, each.replace(/[-_](?=[a-z])/g, " ")])),
  );
  list.value = String(value);
  return list;
}

/**
 * Two ways to say when the shoe is shuffled. Typing in one empties the other.
 * @param {RuleField} rule
 * @param {RuleValue | null} value
 */
function cutCardRows({ key, label, meaning }, value) {
  const [cards, share] = [numberInput(key, value), numberInput("penetration", null)];
  for (const [typed, other] of [
    [cards, share],
    [share, cards],
  ]) {
    typed.oninput = () => {
      other.value = "";
    };
  }
  return [
    row(label, meaning, key, cards),
    row("Penetration", "or the share of the shoe dealt, like 75% or 4.5/6", "penetration", share),
  ];
}

/**
 * @param {ShownPayTable} usual
 * @param {ShownPayTable | undefined} offered
 */
function sideBetRows(usual, offered) {
  const box = html("input", { type: "checkbox", name: "side_bets", value: usual.name, checked: !!offered });
  const lines = (offered ?? usual).lines.map(({ name, words, odds }) =>
    html("label", {}, capitalised(words), numberInput(`${usual.name}.${name}`, odds)),
  );
  const payTable = html("fieldset", { disabled: !offered }, html("legend", {}, "Pays, to 1"), lines);
  box.oninput = () => {
    payTable.disabled = !box.checked;
  };
  return html("div", { class: "side-bet" }, row(usual.title, usual.about, usual.name, box), payTable);
}

/**
 * @param {RuleField} rule
 * @param {RulesForm} layout
 * @param {TableRules} rules
 */
function rowsFor(rule, layout, rules) {
  const value = rules.values[rule.key];
  switch (rule.key) {
    case "reshuffle_at":
      return cutCardRows(rule, value);
    case "side_bets":
      return layout.sideBets.map((usual) =>
        sideBetRows(
          usual,
          rules.sideBets.find(({ name }) => name === usual.name),
        ),
      );
    case "side_odds":
      return []; // Each side bet has its own odds beneath it.
    default:
      return row(rule.label, rule.meaning, rule.key, input(rule, value));
  }
}

/**
 * The first group is open, and the rest are folded away.
 * @param {RulesForm} layout
 * @param {TableRules} rules
 */
export function ruleGroups(layout, rules) {
  return layout.groups.map((group, place) => {
    const rows = layout.keys
      .filter((rule) => rule.group === group)
      .map((rule) => rowsFor(rule, layout, rules));
    const summary = html("summary", {}, group, html("span", { class: "worth" }));
    return html("details", { open: place === 0 }, summary, html("div", { class: "fields" }, rows));
  });
}

/** @param {HTMLFormElement} form */
export function readChanges(form) {
  /** @type {Record<string, RuleValue>} */
  const changes = { side_bets: new FormData(form).getAll("side_bets").join(), side_odds: "" };
  for (const field of form.querySelectorAll(":is(.fields input, .fields select):enabled")) {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (field);
    if (name === "side_bets" || (name === "penetration" && !value.trim())) continue;
    changes[name] = type === "checkbox" ? checked : value;
  }
  return changes;
}
