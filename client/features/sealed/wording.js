/** A race's name, rules and time left, in a player's words. */

import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { sealed as text } from "./text.js";

const RULE_ICONS = /** @type {const} */ (["key", "clock", "ghost"]);

/** @param {import("../../net/schema.js").SealedSummary} race */
export function raceName({ host }) {
  return host ? text.raceOf({ name: host.name }) : text.title;
}

export function ruleList() {
  const rules = Object.values(text.rules);
  const items = rules.map((rule, index) => el("li", {}, icon(RULE_ICONS[index]), rule));
  return el("ul", { class: "sealed-rules" }, ...items);
}

/** @param {number} milliseconds */
export function describeTimeLeft(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) {
    return text.left.days({ count: Math.round(hours / 24) });
  }
  if (hours > 0) {
    return text.left.hours({ hours, minutes: minutes % 60 });
  }
  return minutes > 0 ? text.left.minutes({ minutes }) : text.left.seconds({ seconds });
}
