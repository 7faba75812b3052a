/** Tournaments as a list of links. It needs tournaments.css. */

import { el } from "../../ui/dom.js";
import { formatMoment } from "../../ui/format.js";
import { chip, playerName } from "../../ui/player.js";
import { describe, formatEmblem, isLive, sign } from "./summary.js";
import { tournaments as text } from "./text.js";
import { clubStart, formatStart } from "./times.js";

/** @import { TournamentSummary } from "../../net/schema.js" */

/**
 * @param {TournamentSummary[]} tournaments
 * @param {{ inClub?: boolean }} [options] On a club's own page, which has no group headings.
 */
export function tournamentList(tournaments, { inClub = false } = {}) {
  const items = tournaments.map((tournament) => item(tournament, inClub));
  return el("ul", { class: `tournament-list ${inClub ? "in-club" : ""}` }, ...items);
}

/**
 * @param {TournamentSummary} tournament
 * @param {boolean} inClub
 */
function item(tournament, inClub) {
  const { id, title, state, starts_at, players, winner } = tournament;
  const name = el(
    "p",
    {},
    playerName(title),
    inClub ? stateChip(tournament) : audience(tournament),
  );
  const isAhead = inClub && state !== "finished";
  const start = el(
    "time",
    { datetime: starts_at },
    (isAhead ? formatStart : formatMoment)(starts_at),
  );
  const there = inClub && isLive(tournament) && clubStart(tournament);
  const won = winner && el("p", {}, sign("trophy", text.winner, "streak"), playerName(winner.name));
  const isOff = state === "cancelled" || state === "unplayed";
  const link = el(
    "a",
    { href: `/t/${id}` },
    formatEmblem(tournament),
    el("div", {}, name, el("p", { class: "muted small" }, describe(tournament))),
    el(
      "div",
      { class: "when small" },
      won,
      start,
      !(isOff && inClub) &&
        el("p", { class: "muted" }, isOff ? text.states[state] : text.players({ count: players })),
      there && el("p", { class: "muted" }, there),
    ),
  );
  return el("li", {}, link);
}

/** @param {TournamentSummary} tournament */
function audience(tournament) {
  if (tournament.club) {
    return el("span", { class: "chip club-chip" }, el("bdi", {}, tournament.club.name));
  }
  return !tournament.public && chip(text.byLink);
}

/** @param {TournamentSummary} tournament */
function stateChip({ state }) {
  const tone = state === "running" ? "good" : "warn";
  return (state === "running" || state === "cancelled") && chip(text.states[state], tone);
}
