// The dialog for computer players: how many there are, and how fast they are shown to play.

import { html, prefersStill, put } from "../shared/dom.js";
import { capitalised } from "../shared/text.js";
import { dialog, problem } from "../shared/widgets.js";

const NO_PACE = "Your system asks for reduced motion, so this browser shows their moves at once.";

/** @typedef {(command: TableCommand) => Promise<string>} Act Gives any refusal. */

/**
 * @param {() => ShownBots} bots As it is now.
 * @param {Act} act
 */
export function askForBots(bots, act) {
  const refusal = html("div");

  /**
   * @param {string} legend
   * @param {string[]} values
   * @param {() => string} current
   * @param {(value: string) => Promise<string>} send
   */
  function choices(legend, values, current, send) {
    const buttons = values.map((value) => {
      const attributes = { autofocus: value === current(), onclick: () => choose(value) };
      return html("button", attributes, capitalised(value));
    });
    function mark() {
      for (const [place, each] of buttons.entries()) each.ariaPressed = String(values[place] === current());
    }
    /** @param {string} value */
    async function choose(value) {
      const error = await send(value);
      put(refusal, error && problem(error));
      mark();
    }
    mark();
    return html("fieldset", { class: "segments" }, html("legend", {}, legend), buttons);
  }

  const { most, isFixed, paces, about } = bots();
  const counts = Array.from({ length: most + 1 }, (_, count) => String(count));
  const body = html(
    "div",
    { class: "scrolls" },
    !isFixed &&
      choices(
        "How many",
        counts,
        () => String(bots().number),
        (count) => act({ action: "bots", amount: Number(count) }),
      ),
    choices(
      "Pace",
      paces,
      () => bots().pace,
      (pace) => act({ action: "bot_pace", pace: paces.find((each) => each === pace) }),
    ),
    refusal,
    html("p", { class: "quiet" }, about),
    prefersStill() && html("p", { class: "quiet" }, NO_PACE),
  );
  dialog("Computer players", "narrow", body);
}
