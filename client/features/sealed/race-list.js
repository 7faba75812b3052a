/** Races as a list of links. Its styles are in race-list.css. */

import { describeBoard } from "../../game/settings/summary.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { chip } from "../../ui/player.js";
import { sealed, listing as text } from "./text.js";
import { describeTimeLeft, raceName } from "./wording.js";

/** @import { SealedSummary } from "../../net/schema.js" */

/** @param {SealedSummary[]} races */
export function raceList(races, { inClub = false } = {}) {
  const items = races.map((race) => item(inClub ? { ...race, club: null } : race));
  return el("ul", { class: "sealed-list" }, ...items);
}

/** @param {SealedSummary} race */
function item(race) {
  const { id, club, settings, closes_in_ms, leaders, played } = race;
  const isOpen = closes_in_ms > 0;
  const names = leaders.map(({ player }) => player.name);
  const ending = names.length > 0 ? text.wonBy({ names }) : sealed.closed;
  const when = isOpen ? sealed.closesIn({ time: describeTimeLeft(closes_in_ms) }) : ending;
  const words = el(
    "div",
    {},
    el("p", { class: "title" }, el("strong", {}, raceName(race)), isOpen && ownPart(race)),
    el(
      "p",
      { class: "muted small" },
      club && el("bdi", {}, club.name),
      club && " · ",
      describeBoard(settings),
    ),
    el("p", { class: "small" }, `${when} · ${text.played({ count: played })}`),
  );
  const emblem = el("span", { class: "emblem" }, icon(isOpen ? "key" : "trophy"));
  return el("li", {}, el("a", { href: `/s/${id}` }, emblem, words));
}

/** @param {SealedSummary} race */
function ownPart({ attempt }) {
  if (!attempt) {
    return chip(text.toPlay);
  }
  return attempt.state === "playing" ? chip(text.underWay, "warn") : chip(text.done, "good");
}
