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
import { plansPage, tripsPage } from "../plans/page.js";
import { reviewPage } from "../review/page.js";
import { replayPage } from "../review/replay.js";
import { tablePage } from "../table/page.js";
import { consolePage } from "../videocart/page.js";
import { welcomePage } from "../welcome/page.js";

/**
 * @typedef {object} PageEntry
 * @property {string} title
 * @property {(root: HTMLElement, visit: Visit) => Page} open
 * @property {"header" | "Play" | "Study" | "Counting"} [group] The header has room for three, and the rest are
 *   under More. With no group, only other pages lead to it.
 * @property {boolean} [usesTable] It shows the Game list and the Rules button.
 */

/** @type {Record<string, PageEntry>} */
export const PAGES = {
  table: { title: "Table", open: tablePage, group: "header", usesTable: true },
  videocart: { title: "Videocart", open: consolePage, group: "header" },
  learn: { title: "Learn", open: learnPage, group: "header", usesTable: true },
  challenge: { title: "Challenge", open: challengePage, group: "Play", usesTable: true },
  match: { title: "Match", open: matchPage, group: "Play", usesTable: true },
  strategy: { title: "Chart", open: strategyPage, group: "Study", usesTable: true },
  drill: { title: "Drill", open: drillPage, group: "Study", usesTable: true },
  history: { title: "History", open: historyPage, group: "Study" },
  review: { title: "Review", open: reviewPage, group: "Study" },
  trips: { title: "Trips", open: tripsPage, group: "Study", usesTable: true },
  backup: { title: "Backup", open: backupPage, group: "Play" },
  counting: { title: "Counting drills", open: countingPage, usesTable: true, group: "Counting" },
  plans: { title: "Plans and trips", open: plansPage, usesTable: true, group: "Counting" },
  graded: { title: "Play to a plan", open: gradedPage, group: "Counting" },
  welcome: { title: "Welcome", open: welcomePage },
  replay: { title: "Replay", open: replayPage },
};
