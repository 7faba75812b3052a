/** The winners of a finished month. */

import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { leaguePath, monthName } from "./months.js";
import { nameList } from "./standings.js";
import { league as text } from "./text.js";

const MOST_NAMED = 5;

/**
 * @param {string} clubId
 * @param {import("../../net/schema.js").Champions} champions
 */
export function championsLine(clubId, { month, players, points }) {
  const title = text.championOf({ count: players.length, month: monthName(month) });
  const link = el("a", { href: leaguePath(clubId, month) }, title);
  const about = el("p", { class: "muted small" }, link, ` · ${text.total({ count: points })}`);
  const words = el("div", {}, nameList(players.slice(0, MOST_NAMED), players.length), about);
  return el("div", { class: "champions" }, el("span", { class: "emblem" }, icon("trophy")), words);
}
