// Every page, by its name in the address, in the menu's order.

import { backupPage } from "../backup/page.js";
import { challengePage } from "../challenge/page.js";
import { gradedPage } from "../counting/graded.js";
import { countingPage } from "../counting/page.js";
import { strategyPage } from "../course/chart.js";
import { drillPage } from "../course/drill.js";
import { learnPage } from "../course/page.js";
import { historyPage } from "../history/page.js";
import { matchPage } from "../match/page.js";
import { plansPage } from "../plans/page.js";
import { reviewPage } from "../review/page.js";
import { replayPage } from "../review/replay.js";
import { tablePage } from "../table/page.js";
import { consolePage } from "../videocart/page.js";
import { welcomePage } from "../welcome/page.js";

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
  challenge: { title: "Challenge", open: challengePage, usesTable: true },
  match: { title: "Match", open: matchPage, usesTable: true },
  strategy: { title: "Chart", open: strategyPage, usesTable: true },
  drill: { title: "Drill", open: drillPage, usesTable: true },
  history: { title: "History", open: historyPage },
  review: { title: "Review", open: reviewPage },
  backup: { title: "Backup", open: backupPage },
  counting: { title: "Counting drills", open: countingPage, usesTable: true, isForCounters: true },
  plans: { title: "Plans and trips", open: plansPage, usesTable: true, isForCounters: true },
  graded: { title: "Play to a plan", open: gradedPage, isForCounters: true },
  welcome: { title: "Welcome", open: welcomePage, isUnlisted: true },
  replay: { title: "Replay", open: replayPage, isUnlisted: true },
};
