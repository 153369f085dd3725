// A challenge: its table, and its result with the lines to send to a friend.

import { learnerButton } from "../course/learner.js";
import { showReplay } from "../review/replay.js";
import { call } from "../shared/api.js";
import { announce, html, put } from "../shared/dom.js";
import { button, figure, LOADING, pageQuery, problem } from "../shared/widgets.js";
import { makeParts, setRoundsTable } from "../table/set_rounds.js";

/** @typedef {Routes["challenge/status"][0]["attempt"]} Attempt */

/** @param {URLSearchParams} query */
function linkedTable(query) {
  if (!query.has("table") && !query.has("set")) return null;
  const changes = query.getAll("set").map((change) => {
    const [key, ...value] = change.split("=");
    return [key, value.join("=")];
  });
  return { preset: query.get("table") ?? "classic", changes: Object.fromEntries(changes) };
}

function drawCodeForm() {
  const code = html("input", { type: "text", placeholder: "Another code", "aria-label": "Another code" });
  const form = html("form", { class: "inline" }, code, html("button", {}, "Open"));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (code.value.trim()) location.hash = `challenge?${new URLSearchParams({ code: code.value })}`;
  };
  return form;
}

/** @param {ChallengeResult} result */
function drawShare({ share, link, command }) {
  // Only the static site has an address that a friend can open.
  const isSite = document.documentElement.dataset.site !== undefined;
  const text = [...share, isSite ? location.origin + location.pathname + link : command].join("\n");
  const [lines, said] = [html("pre", { class: "share" }, text), html("span", { role: "status" })];
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      put(said, "Copied.");
    } catch {
      getSelection()?.selectAllChildren(lines);
      put(said, "The lines are selected, for you to copy.");
    }
  }
  return [lines, html("p", { class: "ways" }, button({ class: "primary" }, copy, "Copy for a friend"), said)];
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @returns {Page}
 */
export function challengePage(root, visit) {
  const [query, parts] = [pageQuery(), makeParts(root, visit)];
  let code = query.get("code");

  /** @param {string} words */
  function refuse(words) {
    const today = location.hash !== "#challenge" && html("a", { href: "#challenge" }, "Today's challenge");
    parts.say(problem(words), drawCodeForm(), today);
  }

  /** @param {TableChoice} game It becomes the chosen table, and leaves the address. */
  async function follow(game) {
    const rules = await call("table/rules", { game });
    if (visit.signal.aborted) return;
    if ("error" in rules) return refuse(`This link's table cannot be opened. ${rules.error}`);
    history.replaceState(
      null,
      "",
      code === null ? "#challenge" : `#challenge?${new URLSearchParams({ code })}`,
    );
    dispatchEvent(new CustomEvent("gamechosen", { detail: game }));
  }

  async function open(isPractice = false) {
    const opened = await call("challenge/open", { game: visit.game, code, isPractice });
    if ("error" in opened) return refuse(opened.error);
    code = opened.code;
    const attempt = { game: visit.game, code, player: opened.player, isPractice };
    parts.page.guide = () => [["The challenge", opened.about], ...opened.rules.guide];
    if (opened.isOver) showResult(attempt);
    else play(attempt, opened);
  }

  /**
   * @param {Attempt} attempt
   * @param {OpenedChallenge} opened
   */
  function play(attempt, { rules, about }) {
    const panel = html(
      "aside",
      { class: "panel coach", "aria-label": "The challenge" },
      drawHeading(attempt.isPractice ? "Practice" : "Challenge", attempt),
      html("p", { class: "quiet" }, about),
      drawCodeForm(),
    );
    /** @type {import("../table/client.js").TableServer} */
    const server = {
      status: () => call("challenge/status", { attempt }),
      act: (revision, command) => call("challenge/act", { attempt, revision, command }),
      hint: async () => ({ error: "There are no hints in a challenge." }),
    };
    parts.show((visit) =>
      setRoundsTable(root, { ...visit, rules }, server, panel, () => showResult(attempt)),
    );
  }

  /**
   * @param {string} title
   * @param {Attempt} attempt
   */
  function drawHeading(title, { player }) {
    return html(
      "div",
      { class: "title-line" },
      html("h2", {}, title),
      learnerButton(player, () => open()),
    );
  }

  /** @param {Attempt} attempt */
  async function showResult(attempt) {
    parts.say(html("p", { class: "quiet" }, LOADING));
    const result = await call("challenge/result", { attempt });
    if ("error" in result) return refuse(result.error);
    const { figures, verdict, mistake, costliest } = result;
    /** @param {number} number */
    function replay(number) {
      const coming = call("challenge/replay", { attempt, number });
      parts.show((visit) => showReplay(root, visit, number, coming, () => showResult(attempt)));
      root.classList.add("replay-page");
    }
    const ways = [
      costliest && button({}, () => replay(costliest), `Replay round ${costliest}`),
      button({}, () => open(true), "Play again, for practice"),
      attempt.isPractice && button({}, () => open(), "Your first try"),
    ];
    parts.say(
      drawHeading(`Challenge ${attempt.code}`, attempt),
      html(
        "div",
        { class: "figures" },
        figures.map(([name, value]) => figure(value, name)),
      ),
      html("p", {}, verdict),
      result.share.length > 0 && drawShare(result),
      html("p", {}, mistake),
      html("p", { class: "ways" }, ways),
      drawCodeForm(),
    );
    announce(`${verdict} ${mistake}`);
  }

  const linked = linkedTable(query);
  if (linked) follow(linked);
  else open();
  return parts.page;
}
