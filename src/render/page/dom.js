// Typed access to the document. Text only ever enters it as text nodes.

/** @import { Term } from "./data.js" */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {() => void} action
 * @param {AbortSignal} [signal] Ends the connection.
 * @returns {HTMLButtonElement}
 */
export function button(id, action, signal) {
  const found = byId(id, HTMLButtonElement);
  found.addEventListener("click", action, { signal });
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * Changes an element's text only if it differs, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const found = byId(id, HTMLElement);
  if (found.textContent !== text) found.textContent = text;
}

/**
 * Replaces an element's children, of which there may be more than a call can take.
 * @param {string} id
 * @param {Node[]} children
 */
export function fill(id, children) {
  const parent = byId(id, HTMLElement);
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/**
 * Makes a note as tall as the tallest of some texts, so that nothing shifts when its own changes.
 * @param {string} id The note's unseen filling.
 * @param {Term[]} texts
 */
export function reserve(id, texts) {
  fill(
    id,
    texts.map(({ name, about }) => make("p", "", make("b", "", name), " ", about)),
  );
}

/**
 * @param {string} name
 * @param {string} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {(string | number)[]} items
 * @returns {string} The first few, with commas.
 */
export function listed(items) {
  return items.slice(0, 8).join(", ") + (items.length > 8 ? ", …" : "");
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @returns {boolean} */
export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
