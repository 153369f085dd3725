import { stored } from "../shared/storage.js";

/** The last plan made in this browser, as the text of its file. */
export const keptPlan = stored("plan-file", "");
