// The help. At a variant's table it opens with what is different, and what that costs.

import { call } from "../shared/api.js";
import { entries, showGuide } from "../shared/dialogs.js";
import { html, put } from "../shared/dom.js";
import { explainPage } from "../shared/page_guides.js";
import { LOADING } from "../shared/widgets.js";

/** @param {Visit} visit */
function whatIsDifferent({ game, rules }) {
  const list = html("dl", { class: "different" });
  /** @param {string} cost */
  const meanwhile = (cost) =>
    entries([
      ["Different", rules.different],
      ["The cost", cost],
    ]);
  put(list, meanwhile(LOADING));
  call("table/help", { game }).then((answer) =>
    put(list, "error" in answer ? meanwhile(answer.error) : entries(answer)),
  );
  return list;
}

/**
 * @param {Visit} visit
 * @param {Page} page
 */
export function showHelp(visit, page) {
  if (explainPage(page)) return;
  const sections = [...(page.guide?.() ?? visit.rules.guide), ...(page.keysHelp ? [page.keysHelp] : [])];
  showGuide(sections, !page.guide && visit.rules.different && whatIsDifferent(visit));
}
