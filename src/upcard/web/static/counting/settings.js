// What a counting drill is set up with: the drill, the count or a plan, the dealing, and the learner.

import { learnerButton } from "../course/learner.js";
import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { button, labelledList, problem } from "../shared/widgets.js";

const USUAL = { drill: "countdown", count: "hi-lo", sideCount: "none", pace: 0, atATime: 1 };
const kept = stored("counting", USUAL);

/** @param {number} number It stands in the list of counts under this name. */
export const planKey = (number) => `plan ${number}`;

/**
 * What was kept, as far as it is still on offer.
 * @param {CountingSetup} setup
 * @param {Record<string, string>} systems
 */
export function chosenSettings(setup, systems) {
  const { drill, count, sideCount, pace, atATime } = kept.get();
  return {
    drill: /** @type {Routes["counting/open"][0]["drill"]} */ (
      Object.hasOwn(setup.drills, drill) ? drill : USUAL.drill
    ),
    count: Object.hasOwn(systems, count) ? count : USUAL.count,
    sideCount: sideCount === "aces" ? sideCount : USUAL.sideCount,
    plan: setup.plans.find(({ number }) => planKey(number) === count)?.number,
    pace: setup.paces.includes(pace) ? pace : setup.usualPace,
    atATime: atATime >= 1 && atATime <= setup.mostAtATime ? atATime : USUAL.atATime,
  };
}

/** @param {Partial<typeof USUAL>} changes */
export function keepSettings(changes) {
  kept.set({ ...kept.get(), ...changes });
}

/** @param {(notes?: string[]) => void} reopen */
function planOpener(reopen) {
  const picker = html("input", { type: "file", hidden: true });
  const trouble = html("div");
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const opened = await call("plans/open", file);
    picker.value = "";
    if ("error" in opened) {
      put(trouble, problem(opened.error));
      return;
    }
    keepSettings({ count: planKey(opened.plan) });
    reopen(opened.notes);
  };
  return [button({}, () => picker.click(), "Open a plan file"), picker, trouble];
}

/**
 * @param {CountingSetup} setup
 * @param {Record<string, string>} systems
 * @param {(notes?: string[]) => void} reopen
 */
export function drawSettings(setup, systems, reopen) {
  const { drill, count, sideCount, plan, pace, atATime } = chosenSettings(setup, systems);
  const plans = Object.fromEntries(setup.plans.map(({ number, title }) => [planKey(number), title]));
  const paces = Object.fromEntries(setup.paces.map((each) => [each.toFixed(1), `${each} s a card`]));
  const sizes = Object.fromEntries(Array.from({ length: setup.mostAtATime }, (_, n) => [n + 1, `${n + 1}`]));
  return [
    labelledList("Count", { ...systems, ...plans }, plan ? planKey(plan) : count, (chosen) => {
      keepSettings({ count: chosen });
      reopen();
    }),
    !plan &&
      labelledList("Aces", { none: "Not counted apart", aces: "Counted apart" }, sideCount, (chosen) => {
        keepSettings({ sideCount: chosen });
        reopen();
      }),
    setup.drills[drill].isPaced &&
      labelledList("Pace", paces, pace.toFixed(1), (chosen) => keepSettings({ pace: Number(chosen) })),
    setup.drills[drill].isTurnedByHand &&
      labelledList("Cards at a time", sizes, `${atATime}`, (chosen) => keepSettings({ atATime: +chosen })),
    learnerButton(setup.learner, () => reopen()),
    planOpener(reopen),
  ];
}
