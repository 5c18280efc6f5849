// Builds elements. Text only ever becomes text nodes, so no input can turn into markup.

/** @typedef {Node | string} Content */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Sets attributes, and removes those that are `null` or `undefined`.
 * @param {Element} target
 * @param {Attributes} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) target.removeAttribute(name);
    else target.setAttribute(name, String(value));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/**
 * Gives `parent` these children, but keeps every node that is right already. A step changes little,
 * so a large board stays quick and a screen reader keeps its place.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function redraw(parent, ...children) {
  if (parent.childNodes.length !== children.length) {
    parent.replaceChildren(...children);
    return;
  }
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    if (old.isEqualNode(child)) return;
    if (old instanceof Element && old.cloneNode().isEqualNode(child.cloneNode())) {
      redraw(old, ...child.childNodes);
    } else {
      old.replaceWith(child);
    }
  });
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * The control with this id, for its value.
 * @param {string} id
 */
export function control(id) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
}

/**
 * A `class` attribute with the names whose condition holds.
 * @param {Record<string, boolean>} conditions
 */
export function classes(conditions) {
  return (
    Object.keys(conditions)
      .filter((name) => conditions[name])
      .join(" ") || null
  );
}

/**
 * Text in which `backticks` mark code and **stars** mark stress.
 * @param {string} text
 * @returns {Content[]}
 */
export function prose(text) {
  return text.split(/(`.+?`|\*\*.+?\*\*)/).map((piece) => {
    if (piece.startsWith("`")) return element("code", {}, piece.slice(1, -1));
    if (piece.startsWith("**")) return element("strong", {}, piece.slice(2, -2));
    return piece;
  });
}

/**
 * Text for screen readers alone.
 * @param {string} text
 */
export function unseen(text) {
  return element("span", { class: "unseen" }, text);
}

/**
 * Whether a key came with a modifier, and so belongs to the browser: Alt+← goes back a page.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ altKey, ctrlKey, metaKey, shiftKey }) {
  return altKey || ctrlKey || metaKey || shiftKey;
}
