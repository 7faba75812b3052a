/** How a club is shown in a heading or a list. */

import { el } from "../../ui/dom.js";
import { tint } from "../../ui/player.js";
import { clubs as text } from "./text.js";

/** @import { ClubView } from "../../net/schema.js" */

/**
 * Its first letter, in a colour that stays the club's own.
 * @param {{ id: string, name: string }} club
 */
export function clubEmblem({ id, name }) {
  const [first] = new Intl.Segmenter().segment(name);
  const attributes = { class: "emblem club-emblem", "aria-hidden": "true" };
  return tint(el("span", attributes, first.segment.toLocaleUpperCase()), id.charCodeAt(0));
}

/** @param {ClubView} club */
export function clubFacts(club) {
  const count = club.members;
  return club.public ? text.publicFacts({ count }) : text.privateFacts({ count });
}

/** @param {ClubView} club */
export function isAdmin({ role }) {
  return role === "owner" || role === "admin";
}
