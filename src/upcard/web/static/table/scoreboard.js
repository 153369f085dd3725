// The end of a match: everyone's chips, and how well they played.

import { html } from "../shared/dom.js";
import { grouped, signed } from "../shared/text.js";

const COLUMNS = ["Place", "Player", "Chips", "Accuracy"];

/** @param {ShownStanding} standing */
function accuracy({ decisions, right }) {
  if (decisions === 0) return html("small", {}, "no moves");
  // Rounded down, so that 100% means no mistake at all.
  const percent = Math.floor((100 * right) / decisions);
  return [`${percent}%`, html("small", {}, `${grouped(right)} of ${grouped(decisions)}`)];
}

/**
 * @param {{ standings: ShownStanding[] | null, isMarking: boolean, progress: string }} match
 * @param {string} [ownName]
 */
export function drawScoreboard({ standings, isMarking, progress }, ownName) {
  if (!standings) return null;
  const most = Math.max(...standings.map(({ rounds }) => rounds));
  const rows = standings.map((standing) => {
    const { place, name, chips, net, rounds } = standing;
    return html(
      "tr",
      { class: `${place === 1 ? "winner" : ""} ${name === ownName ? "own" : ""}` },
      html("td", {}, html("span", { class: "place" }, String(place))),
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, name),
        rounds < most && html("small", {}, `played ${rounds}`),
      ),
      html("td", {}, chips, html("small", {}, net ? signed(net) : "level")),
      html("td", {}, accuracy(standing)),
    );
  });
  const note = isMarking
    ? "The coach is still marking the last moves."
    : "Accuracy is the share of moves that matched the chart, or did no worse.";
  return html(
    "section",
    { class: "scoreboard", "aria-label": "Scoreboard", tabindex: 0 },
    html("h2", {}, progress),
    html(
      "table",
      {},
      html(
        "tr",
        {},
        COLUMNS.map((title) => html("th", { scope: "col" }, title)),
      ),
      rows,
    ),
    html("p", {}, note),
  );
}
