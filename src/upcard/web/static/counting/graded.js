// Playing to a plan: choosing one, and its table, where counts, bets and plays are graded.

import { showChart } from "../course/chart.js";
import { learnerButton } from "../course/learner.js";
import { dealPlanFile } from "../plans/file.js";
import { call } from "../shared/api.js";
import { confirm, entries } from "../shared/dialogs.js";
import { announce, html, put } from "../shared/dom.js";
import { button, dialog, LOADING, pageQuery, problem } from "../shared/widgets.js";
import { tablePage } from "../table/page.js";
import { courseLink } from "./reminder.js";

/**
 * @param {ListedPlan} plan
 * @param {(error?: string) => unknown} redraw
 */
function drawSavedPlan({ number, title, details }, redraw) {
  async function remove() {
    const removed = await call("plans/remove", { plan: number });
    redraw("error" in removed ? removed.error : undefined);
  }
  const question = `Take “${title}” off this list? Its rounds stay in your history.`;
  return html(
    "div",
    { class: "saved-plan" },
    html("a", { class: "button", href: `#graded?plan=${number}` }, title),
    button(
      { "aria-label": `Remove ${title}` },
      () => confirm("Remove this plan", question, "Remove", remove),
      "Remove",
    ),
    html("small", { class: "quiet" }, `${details}.`),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} [trouble] Why the plan asked for could not be dealt.
 */
async function offerPlans(root, trouble) {
  const refusal = html("div", {}, trouble && problem(trouble));
  const file = html("input", { type: "file", hidden: true });
  file.onchange = async () => {
    const [chosen] = file.files ?? [];
    const error = chosen && (await dealPlanFile(chosen));
    put(refusal, error && problem(error));
    // So that the same file, once mended, counts as a change.
    file.value = "";
  };
  const saved = await call("counting/setup", {});
  if ("error" in saved) {
    put(root, html("div", { class: "panel" }, problem(saved.error)));
    return;
  }
  const links = saved.plans.map((plan) => drawSavedPlan(plan, (error) => offerPlans(root, error)));
  const ways = html(
    "p",
    { class: "choosers" },
    html("a", { class: `button ${links.length > 0 ? "" : "primary"}`, href: "#plans" }, "Make a plan"),
    html("a", { class: "button", href: "#learn?count=hi-lo" }, "Learn to count"),
    html("button", { onclick: () => file.click() }, "Open a plan file"),
    file,
  );
  const yours = links.length > 0 && [
    html("h3", {}, "Your plans"),
    html("div", { class: "saved-plans" }, links),
  ];
  const who = learnerButton(saved.learner, () => offerPlans(root));
  const heading = html("div", { class: "title-line" }, html("h2", {}, "Play to a plan"), who);
  put(
    root,
    html(
      "section",
      { class: "panel plan-choice" },
      heading,
      html("p", {}, saved.grading),
      ways,
      refusal,
      yours,
    ),
  );
}

/** @param {Section[]} card */
function showCard(card) {
  dialog("Your plan", "wide", html("div", { class: "scrolls", tabindex: 0 }, html("dl", {}, entries(card))));
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @param {number} plan
 * @param {GradedSeat} seat
 */
function sitDown(root, visit, plan, { rules, person, greeting, card, countStep }) {
  const panel = html(
    "aside",
    { class: "panel coach", "aria-label": "The plan" },
    html("h2", {}, "Plan"),
    html("p", {}, rules.title),
    html(
      "p",
      { class: "choosers" },
      button({}, () => showCard(card), "See the plan"),
      courseLink() || html("a", { href: "#graded" }, "Choose another"),
    ),
  );
  function openChart() {
    const body = html("div", { class: "scrolls best-chart", tabindex: 0 });
    dialog("The chart, before any index", "wide", body);
    showChart(body, rules.game);
  }
  const verdicts = html("div", { class: "advice verdicts", tabindex: 0 });
  /** @type {number | undefined} */
  let firstRevision;
  /** @param {TableStatus | null} state */
  function show(state) {
    firstRevision ??= state?.revision;
    const isNew = state?.revision === firstRevision;
    const said = isNew ? [{ text: greeting, isMistake: false }] : (state?.grading?.feedback ?? []);
    const lines = said.map(({ text, isMistake }) => html("p", { class: isMistake && "problem" }, text));
    put(verdicts, lines.length > 0 && html("div", {}, lines));
    if (isNew) announce(greeting);
  }
  root.classList.add("table-page");
  document.body.dataset.theme = rules.theme;
  /** @type {import("../table/client.js").TableServer} */
  const server = {
    status: () => call("counting/status", { plan, person }),
    act: (revision, command) => call("counting/act", { plan, person, revision, command }),
    hint: (revision) => call("counting/hint", { plan, person, revision }),
  };
  const graded = { server, panel, verdicts, show, countStep, showChart: openChart };
  return tablePage(root, { ...visit, rules, game: rules.game }, graded);
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function gradedPage(root, visit) {
  /** @type {Page} */
  const page = {};

  /** @param {number} plan */
  async function open(plan) {
    put(root, html("p", { class: "panel quiet" }, LOADING));
    const seat = await call("counting/sit", { plan });
    if (visit.signal.aborted) return;
    if ("error" in seat) offerPlans(root, seat.error);
    else Object.assign(page, sitDown(root, visit, plan, seat), { guide: () => seat.guide });
  }

  const plan = Number(pageQuery().get("plan"));
  if (plan) open(plan);
  else offerPlans(root);
  return page;
}
