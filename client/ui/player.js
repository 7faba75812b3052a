/** How a player is shown. The number tells players apart where the colour cannot. */

import { el } from "./dom.js";

const COLOUR_COUNT = 16;

/**
 * Sets `--player` for an element and all inside it.
 * @template {HTMLElement | SVGElement} Tinted
 * @param {Tinted} element
 * @param {number} index The player's place in the seating order.
 */
export function tint(element, index) {
  element.style.setProperty("--player", `var(--player-${index % COLOUR_COUNT})`);
  return element;
}

/** @param {number} index */
export function playerBadge(index) {
  return tint(el("span", { class: "badge", "aria-hidden": "true" }, String(index + 1)), index);
}

/**
 * Isolated, so that a right-to-left name does not reorder the text around it.
 * @param {string} name
 */
export function playerName(name) {
  return el("bdi", { class: "name" }, name);
}

/**
 * @param {string} label
 * @param {string} [tone] `good` or `warn`.
 */
export function chip(label, tone = "") {
  return el("span", { class: `chip ${tone}` }, label);
}
