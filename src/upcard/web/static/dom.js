// Building the page. Text only ever becomes text nodes, so a player's name cannot become markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return put(node, ...children);
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace a node's children. Arrays are flattened, and anything falsy is left out. */
export function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** A button with a key. It ignores the rest of a double click, unless it is meant to be tapped in runs. */
export function keyButton(label, key, action, kind = "", tappedInRuns = false) {
  const onclick = (event) =>
    (event.detail < 2 || (tappedInRuns && event.pointerType === "touch")) && action();
  const hint = html("kbd", { "aria-hidden": "true" }, key.length > 1 ? key : key.toUpperCase());
  return html("button", { type: "button", class: kind, "aria-keyshortcuts": key, onclick }, label, hint);
}

export function select(label, options, chosen, onchange) {
  const choices = Object.entries(options).map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  return html(
    "label",
    {},
    label,
    html("select", { onchange: (event) => onchange(event.target.value) }, choices),
  );
}

export function dialog(title, ...children) {
  const close = html("button", { class: "close", "aria-label": "Close", onclick: () => box.close() }, "×");
  const box = html(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    html("h2", {}, title),
    children,
    close,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

export const announce = (text) => put(document.getElementById("announcer"), html("p", {}, text));

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

export const signed = (number, digits) =>
  number.toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits ?? 1,
  });

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function animate(node, frames, options) {
  if (!prefersStill()) node.animate(frames, { easing: "ease-out", ...options });
}

/** A value that this browser keeps between visits, if it keeps anything. */
export function remembered(name, fallback) {
  let value = fallback;
  try {
    value = JSON.parse(localStorage.getItem(name)) ?? fallback;
  } catch {
    /* Storage is off, or holds nonsense. */
  }
  return {
    get: () => value,
    set(changed) {
      value = changed;
      try {
        localStorage.setItem(name, JSON.stringify(value));
      } catch {
        /* It lasts for this visit only. */
      }
    },
  };
}
