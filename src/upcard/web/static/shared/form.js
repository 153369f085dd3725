// The form for a plan or a trip, which remembers what was typed.

import { html } from "./dom.js";
import { isRepeat } from "./repeats.js";
import { stored } from "./storage.js";
import { options } from "./widgets.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} value Until another is typed.
 * @property {string} [hint]
 * @property {string} [placeholder] What an empty field means.
 * @property {Record<string, string>} [choices] Their words, by value.
 * @property {string} [table] The table that it changes, for which alone it is kept.
 * @property {boolean} [isFurther] It is under "More options".
 */

/** @param {Field} field */
function keptAs({ name, table }) {
  return table ? `${name} at ${table}` : name;
}

/**
 * @param {string} id
 * @param {Field} field
 * @param {string} [typed]
 */
function drawField(id, { name, label, value, hint, placeholder, choices }, typed = value) {
  const shared = { id, name, "aria-describedby": hint && `${id}-hint` };
  const control = choices
    ? html("select", shared, options(Object.entries(choices)))
    : html("input", { ...shared, placeholder, autocomplete: "off", maxlength: 60 });
  control.value = !choices || typed in choices ? typed : value;
  const explained = hint && html("small", { id: `${id}-hint` }, hint);
  return html("div", { class: "typed-field" }, html("label", { for: id }, label), control, explained);
}

/** @param {HTMLFormElement} form */
export function typedIn(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function fieldIn(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * @param {string} name
 * @param {Field[]} fields
 * @param {string} action The words on its button.
 * @param {(values: Record<string, string>) => unknown} submit
 */
export function typedForm(name, fields, action, submit) {
  const typed = stored(`${name}-wishes`, /** @type {Record<string, string>} */ ({}));
  const further = fields.filter((field) => field.isFurther);
  // An option that is in force is never out of sight.
  const isOpen = further.some((field) => (typed.get()[keptAs(field)] ?? field.value) !== field.value);

  /** @param {Field[]} some */
  function drawFields(some) {
    const drawn = some.map((field) => drawField(`${name}-${field.name}`, field, typed.get()[keptAs(field)]));
    return html("div", { class: "typed-fields" }, drawn);
  }

  const onclick = (/** @type {MouseEvent} */ event) => isRepeat(event) && event.preventDefault();
  const form = html(
    "form",
    { class: "typed-form" },
    drawFields(fields.filter((field) => !field.isFurther)),
    further.length > 0 &&
      html("details", { open: isOpen }, html("summary", {}, "More options"), drawFields(further)),
    html("button", { class: "primary", onclick }, action),
  );
  form.oninput = () => {
    const now = typedIn(form);
    typed.set({
      ...typed.get(),
      ...Object.fromEntries(fields.map((field) => [keptAs(field), now[field.name]])),
    });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(typedIn(form));
  };
  return form;
}
