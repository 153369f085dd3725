// Choosing whose progress is kept.

import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { button, dialog, problem } from "../shared/widgets.js";
import { nameForm } from "../table/players.js";

/** @param {() => unknown} changed */
async function askWhoLearns(changed) {
  const known = await call("course/learner", {});
  if ("error" in known || document.querySelector("dialog[open]")) return;
  const refusal = html("div");

  /** @param {string} name */
  async function choose(name) {
    const chosen = await call("course/learner", { name });
    if ("error" in chosen) {
      put(refusal, problem(chosen.error));
      return;
    }
    close();
    changed();
  }

  const names = known.names.map((name) => button({}, () => choose(name), html("bdi", {}, name)));
  const body = [
    html("p", { class: "quiet" }, "Each name has its own progress."),
    html("div", { class: "players" }, names),
    nameForm("Someone new", "Add", choose),
    refusal,
  ];
  const { close } = dialog("Who is learning?", "narrow", html("div", { class: "scrolls" }, body));
}

/**
 * @param {string} name
 * @param {() => unknown} changed
 */
export function learnerButton(name, changed) {
  const attributes = { class: "learner", "aria-label": `Learning as ${name}. Change` };
  return button(attributes, () => askWhoLearns(changed), html("bdi", {}, name), " ▾");
}
