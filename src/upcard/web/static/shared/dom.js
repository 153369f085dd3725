// Building the page. Text only ever becomes text nodes, so a player's name cannot become markup.

/** @typedef {Node | string | false | null | undefined | 0 | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Children} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
  return put(node, children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes Functions are listeners, such as `onclick`. False and null are left out.
 * @param {Children} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(child: Child) => (Node | string)[]} */
function flattened(child) {
  if (Array.isArray(child)) return child.flatMap(flattened);
  return child ? [child] : [];
}

/**
 * Replace a node's children. Arrays are flattened, and anything falsy is left out.
 * @template {Element} T
 * @param {T} node
 * @param {Children} children
 */
export function put(node, ...children) {
  node.replaceChildren(...flattened(children));
  return node;
}

/** @param {string} id An element of index.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text For screen readers. */
export function announce(text) {
  put(byId("announcer"), html("p", {}, text));
}

export function prefersStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
