/** Where a result leads: its replay, and a link to send. */

import { result as text } from "../text/result.js";
import { copyLink } from "../ui/copy.js";
import { button, el, linkButton, setText } from "../ui/dom.js";
import { formatMoment } from "../ui/format.js";
import { icon } from "../ui/icons.js";

/** @import { Outcome } from "./report.js" */

/** @param {Outcome} outcome */
export function gameLinks(outcome) {
  const address = `/g/${outcome.result.game}`;
  const replay = linkButton([icon("play"), text.replay], `${address}/replay`);
  const copy = button([icon("copy"), text.copyLink], () => copyLink(location.origin + address));
  return el("div", { class: "game-links" }, keepingSeat(replay, outcome), copy);
}

/**
 * Going to another page gives up a seat, and its score, so from one a link opens a new tab.
 * @param {HTMLAnchorElement} link
 * @param {Outcome} outcome
 */
export function keepingSeat(link, { holdsSeat }) {
  if (holdsSeat) {
    link.target = "_blank";
  }
  return link;
}

/** Takes the links' place while others can still play the board. */
export function secrecyNote() {
  const words = el("span", {}, text.secret(text.secretUntilClosed));
  return {
    element: el("p", { class: "secrecy muted small" }, icon("key"), words),
    /** @param {string} moment In ISO 8601. */
    showEnd: (moment) => setText(words, text.secret(text.secretUntil(formatMoment(moment)))),
  };
}
