/** The card that each way into the server is shown on. */

import { setTitle } from "../../shell/router.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Child } from "../../ui/dom.js" */

/**
 * @param {import("../../ui/icons.js").IconName} iconName
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} content
 * @param {Child[]} footer
 */
export function panel(iconName, title, detail, content, ...footer) {
  setTitle(title);
  const header = el(
    "header",
    {},
    el("span", { class: "emblem" }, icon(iconName)),
    el("h1", { tabindex: -1 }, title),
    el("p", { class: "muted" }, detail),
  );
  const card = el("section", { class: "card" }, header, content);
  return el("div", { class: "page account-entry" }, card, el("footer", {}, ...footer));
}

/**
 * @param {string} question
 * @param {string} label
 * @param {string} href
 */
export function otherWay(question, label, href) {
  return el("p", { class: "muted" }, `${question} `, el("a", { href }, label));
}
