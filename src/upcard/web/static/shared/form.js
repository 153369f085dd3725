// The form for a plan or a trip, which remembers what was typed.

import { html } from "./dom.js";
import { isRepeat } from "./repeats.js";
import { remembered } from "./storage.js";
import { options } from "./widgets.js";

/**
 * @typedef {object} Wish
 * @property {string} name
 * @property {string} label
 * @property {string} value Until another is typed.
 * @property {string} [hint]
 * @property {string} [placeholder] What an empty field means.
 * @property {Record<string, string>} [choices] Their words, by value.
 * @property {string} [table] The table that it changes, for which alone it is remembered.
 * @property {boolean} [isFurther] It is under "More options".
 */

/** @param {Wish} wish */
function keptAs({ name, table }) {
  return table ? `${name} at ${table}` : name;
}

/**
 * @param {string} id
 * @param {Wish} wish
 * @param {string} [typed]
 */
function field(id, { name, label, value, hint, placeholder, choices }, typed = value) {
  const shared = { id, name, "aria-describedby": hint && `${id}-hint` };
  const control = choices
    ? html("select", shared, options(Object.entries(choices)))
    : html("input", { ...shared, placeholder, autocomplete: "off", maxlength: 60 });
  control.value = !choices || typed in choices ? typed : value;
  const explained = hint && html("small", { id: `${id}-hint` }, hint);
  return html("div", { class: "wish" }, html("label", { for: id }, label), control, explained);
}

/**
 * @param {string} name
 * @param {Wish[]} wishes
 * @param {string} action The words on its button.
 * @param {(values: Record<string, string>) => unknown} submit
 */
export function wishForm(name, wishes, action, submit) {
  const typed = remembered(`${name}-wishes`, /** @type {Record<string, string>} */ ({}));
  const further = wishes.filter((wish) => wish.isFurther);
  // An option that is in force is never out of sight.
  const isOpen = further.some((wish) => (typed.get()[keptAs(wish)] ?? wish.value) !== wish.value);

  /** @param {Wish[]} some */
  function fields(some) {
    const drawn = some.map((wish) => field(`${name}-${wish.name}`, wish, typed.get()[keptAs(wish)]));
    return html("div", { class: "wish-fields" }, drawn);
  }

  const onclick = (/** @type {MouseEvent} */ event) => isRepeat(event) && event.preventDefault();
  const form = html(
    "form",
    { class: "wishes" },
    fields(wishes.filter((wish) => !wish.isFurther)),
    further.length > 0 &&
      html("details", { open: isOpen }, html("summary", {}, "More options"), fields(further)),
    html("button", { class: "primary", onclick }, action),
  );
  const values = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  form.oninput = () => {
    const now = values();
    typed.set({
      ...typed.get(),
      ...Object.fromEntries(wishes.map((wish) => [keptAs(wish), now[wish.name]])),
    });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(values());
  };
  return form;
}
