// The whole save as one file: making a backup, and restoring one.

import { call, IS_SITE } from "../shared/api.js";
import { confirm } from "../shared/dialogs.js";
import { html, put } from "../shared/dom.js";
import { button, download, LOADING, problem } from "../shared/widgets.js";

const ABOUT =
  "A backup is one file with your chips, history, lessons, plans and named tables. " +
  "Restore it in any browser, or with Upcard installed on a computer.";
const ON_THE_SITE =
  "Your game is kept in this browser only. A browser may clear it when space is short, or after a long time away.";

/**
 * @param {HTMLElement} root
 * @returns {Page}
 */
export function backupPage(root) {
  const [contents, outcome] = [html("p"), html("div", { role: "status" })];
  const picker = html("input", { type: "file", hidden: true });

  async function showContents() {
    const saved = await call("backup/contents", {});
    put(contents, "error" in saved ? saved.error : saved.words);
  }

  /**
   * @template {object} Reply
   * @param {Promise<Reply | Refusal>} asked
   * @param {(reply: Reply) => string | undefined} use Gives what to say.
   */
  async function follow(asked, use) {
    put(outcome, html("p", { class: "quiet" }, LOADING));
    const reply = await asked;
    put(outcome, "error" in reply ? problem(reply.error) : html("p", {}, use(reply)));
  }

  function make() {
    follow(call("backup/make", {}), ({ name, base64 }) => {
      download(
        name,
        Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
      );
      return `${name} is with your downloads.`;
    });
  }

  /** @param {File} file */
  async function restore(file) {
    await follow(call("backup/restore", file), ({ words }) => words);
    showContents();
  }

  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    await follow(call("backup/check", file), ({ words }) => {
      confirm("Restore this backup?", words, "Replace", () => restore(file), "Keep what is here");
      return undefined;
    });
    // So that the same file counts as a change.
    picker.value = "";
  };

  const ways = html(
    "p",
    { class: "choosers" },
    button({ class: "primary" }, make, "Make a backup"),
    button({}, () => picker.click(), "Restore a backup"),
    picker,
  );
  const licences = IS_SITE && html("p", { class: "quiet" }, html("a", { href: "licences.txt" }, "Licences"));
  const about = [html("p", {}, ABOUT), IS_SITE && html("p", {}, ON_THE_SITE)];
  put(
    root,
    html(
      "section",
      { class: "panel plan-choice" },
      html("h2", {}, "Backup"),
      about,
      contents,
      ways,
      outcome,
      licences,
    ),
  );
  showContents();
  return {};
}
