// Small helpers for the document. Text only ever goes in as text, never as markup.
"use strict";

/** @type {Pack} */
const pack = Reflect.get(window, "clipjuryPack");

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} command
 * @param {string} label
 * @param {string} key
 * @param {string} [style]
 */
function commandButton(command, label, key, style = "") {
  const hint = key ? [element("kbd", { "aria-hidden": "true" }, key)] : [];
  return element("button", { "data-command": command, class: style }, label, ...hint);
}

/**
 * Leaves equal text alone, which spares a layout and keeps a screen reader from saying it again.
 * @param {Element} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {Element} target
 * @param {string} state Such as "pressed".
 * @param {boolean | string} value
 */
function setAria(target, state, value) {
  const name = `aria-${state}`;
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

/** @param {number} pane */
function letterOf(pane) {
  return String.fromCharCode(65 + pane);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** Why something was refused, and what to do instead. The queue shows it to the rater. */
class Refusal extends Error {}
