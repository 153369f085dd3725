// Opening a plan, so that its table is dealt and graded.

import { call } from "../shared/api.js";

/**
 * @param {File} file
 * @returns {Promise<string>} The server's refusal, if there is one.
 */
export async function dealPlanFile(file) {
  const kept = await call("plans/open", file);
  if ("error" in kept) return kept.error;
  history.pushState(null, "", `#graded?plan=${kept.plan}`);
  dispatchEvent(new CustomEvent("navigated", { detail: kept.notes.join(" ") }));
  return "";
}

/** @param {string} text As in the plan's file. */
export function dealPlan(text) {
  return dealPlanFile(new File([text], "The plan"));
}
