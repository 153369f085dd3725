// Every page, by its name in the address, in the menu's order.

import { consolePage } from "./console.js";
import { countingPage } from "./counting.js";
import { drillPage } from "./drill.js";
import { gradedPage } from "./graded.js";
import { historyPage } from "./history.js";
import { learnPage } from "./learn.js";
import { plansPage } from "./plans.js";
import { replayPage } from "./replay.js";
import { reviewPage } from "./review.js";
import { strategyPage } from "./strategy.js";
import { tablePage } from "./table.js";

/**
 * @typedef {object} PageEntry
 * @property {string} title
 * @property {(root: HTMLElement, visit: Visit) => Page} open
 * @property {boolean} [isMain] It is in the header, which has room for three. The rest are under More.
 * @property {boolean} [isForCounters] It comes last, under a heading.
 * @property {boolean} [isUnlisted] Only other pages lead to it.
 * @property {boolean} [usesTable] It shows the Game list and the Rules button.
 */

/** @type {Record<string, PageEntry>} */
export const PAGES = {
  table: { title: "Table", open: tablePage, isMain: true, usesTable: true },
  videocart: { title: "Videocart", open: consolePage, isMain: true },
  learn: { title: "Learn", open: learnPage, isMain: true, usesTable: true },
  strategy: { title: "Chart", open: strategyPage, usesTable: true },
  drill: { title: "Drill", open: drillPage, usesTable: true },
  history: { title: "History", open: historyPage },
  review: { title: "Review", open: reviewPage },
  counting: { title: "Counting drills", open: countingPage, usesTable: true, isForCounters: true },
  plans: { title: "Plans and trips", open: plansPage, usesTable: true, isForCounters: true },
  graded: { title: "Play to a plan", open: gradedPage, isForCounters: true },
  replay: { title: "Replay", open: replayPage, isUnlisted: true },
};
