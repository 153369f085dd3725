// What a learner keeps in sight while practising: the count's tags, and the way back to the course.

import { html } from "../shared/dom.js";
import { pageQuery } from "../shared/widgets.js";

/** @param {string} line A narrow screen breaks it only between one tag and the next. */
export function drawReminder(line) {
  const groups = line ? line.split(" · ") : [];
  return groups.map((group) => html("span", {}, group));
}

/** The way back, on a page that the course in counting has led to. */
export function courseLink() {
  const count = pageQuery().get("course");
  return count && html("a", { href: `#learn?${new URLSearchParams({ count })}` }, "Back to the course");
}
