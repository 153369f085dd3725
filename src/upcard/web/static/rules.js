// The form for custom rules. The server says which keys exist and whether they make sense.

import { call } from "./api.js";
import { capitalised, dialog, html, put } from "./dom.js";

function field({ key, meaning, choices, min, max }, value) {
  let input;
  if (!choices) {
    input = html("input", {
      type: "number",
      name: key,
      min,
      max,
      value,
      required: value !== null && key !== "reshuffle_at",
      placeholder: "auto",
    });
  } else if (typeof value === "boolean") {
    input = html("input", { type: "checkbox", name: key, checked: value });
  } else {
    input = html(
      "select",
      { name: key },
      choices.map((choice) =>
        html("option", { value: choice, selected: choice === value }, choice.replace("_", " ")),
      ),
    );
  }
  return html("label", {}, capitalised(meaning), input);
}

export function editRules(keys, values, game, apply) {
  const problem = html("p", { class: "problem", role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    const inputs = [...event.target.elements].filter((input) => input.name);
    const changes = Object.fromEntries(
      inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]),
    );
    const changed = { preset: game.preset, changes };
    const { error } = await call("rules", changed);
    if (error)
      return put(
        problem,
        keys.reduce(
          (text, { key, meaning }) =>
            text.replaceAll(new RegExp(`\\b${key}\\b`, "g"), `“${capitalised(meaning)}”`),
          error,
        ),
      );
    box.close();
    apply(changed);
  }
  const box = dialog(
    "House rules",
    html(
      "form",
      { onsubmit },
      html(
        "div",
        { class: "fields" },
        keys.map((rule) => field(rule, values[rule.key])),
      ),
      html("p", { class: "quiet" }, "Each set of rules keeps its own chips and history."),
      problem,
      html("button", { class: "primary" }, "Use these rules"),
    ),
  );
}
