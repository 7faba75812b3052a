import { el } from "./dom.js";

const MIN_SHOWN_MS = 2500;
const READING_MS_PER_CHARACTER = 50;

/**
 * A short message that goes away by itself, and replaces the one before.
 * @param {string} message
 */
export function toast(message) {
  const element = el("p", { class: "toast" }, message);
  document.querySelector(".toasts")?.replaceChildren(element);
  setTimeout(() => element.remove(), MIN_SHOWN_MS + message.length * READING_MS_PER_CHARACTER);
}
