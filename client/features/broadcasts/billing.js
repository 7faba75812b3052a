/** The line that names a broadcast's game: the event, the round and the score. */

import { entryFor } from "../../common/messages.js";
import { isTeamGame } from "../../game/modes.js";
import { describeMode } from "../../game/settings/summary.js";
import { el } from "../../ui/dom.js";
import { drawnOnChange } from "../../ui/parts.js";
import { playerName, tint } from "../../ui/player.js";
import { billing as text } from "./text.js";

/**
 * @import { BilledEvent, BilledGame, PlayerName, Snapshot } from "../../net/schema.js"
 *
 * @typedef {object} Bill
 * @property {BilledGame} game
 * @property {BilledEvent | null} [event]
 * @property {PlayerName | null} [player] Whom the broadcast follows.
 * @property {{ title: string, bestOf: number }} [series] For a room that is part of no event.
 */

const MOST_SIDES = 4;

export class Billing {
  #drawn = drawnOnChange(el("div", { class: "tv-billing" }), draw);
  element = this.#drawn.element;

  /** @param {Bill} bill */
  show(bill) {
    const { game, event, player } = bill;
    const bestOf = event?.best_of ?? bill.series?.bestOf ?? 1;
    const champion = game.sides.find(({ score }) => bestOf > 1 && score > bestOf / 2);
    this.#drawn.show({
      title: titleOf(bill),
      notes: [
        roundOf(bill),
        champion && text.takesSeries({ name: champion.player.name }),
        player && text.following({ name: player.name }),
      ],
      sides: event?.best_of === 1 ? [] : game.sides,
      isSeated: game.sides.length === game.field,
      inPoints: Boolean(event && event.format !== "knockout"),
    });
  }
}

/** @param {Bill} bill */
export function titleOf({ event, series }) {
  return event?.title ?? series?.title ?? "";
}

/** @param {Bill} bill */
export function roundOf({ game, event, series }) {
  const number = game.number ?? 1;
  const games = event?.best_of ?? series?.bestOf ?? 1;
  if (!event) {
    const counted = number <= games && games > 1 ? text.gameOf({ number, games }) : "";
    return counted || (game.sides.length > 1 ? text.game({ number }) : "");
  }
  if (!game.round) {
    return text.arena;
  }
  if (event.rounds) {
    return text.roundOf({ round: game.round, rounds: event.rounds });
  }
  const round =
    entryFor(text.lateRounds, String(game.rounds_left)) ?? text.round({ round: game.round });
  if (number > games) {
    return text.extraInTie({ round });
  }
  return games > 1 ? text.inTie({ round, number, games }) : round;
}

/**
 * A room keeps its own score.
 * @param {Snapshot} state
 * @param {Bill["player"]} player
 * @returns {Bill}
 */
export function billOfRoom(state, player) {
  const { room, players, absent = [], settings, phase } = state;
  // The countdown to a new series still carries the last one's score.
  const isStale = phase === "countdown" && state.series_winner !== null;
  const scored = players.map(({ id, name, guest, wins }) => {
    return { player: { id, name, guest }, score: isStale ? 0 : wins };
  });
  const won = isStale ? 0 : [...players, ...absent].reduce((sum, { wins }) => sum + wins, 0);
  const number = phase === "finished" ? Math.max(1, won) : won + 1;
  const leaders = scored.toSorted((a, b) => b.score - a.score).slice(0, MOST_SIDES);
  const hasScore = players.length > 1 && !isTeamGame(settings);
  const sides = hasScore ? (scored.length > MOST_SIDES ? leaders : scored) : [];
  const unbilled = { game: null, started: true, round: null, rounds_left: null };
  return {
    game: { ...unbilled, room, number, sides, field: players.length },
    series: { title: describeMode(settings) ?? "", bestOf: settings.best_of ?? 1 },
    player,
  };
}

/**
 * @param {object} shown
 * @param {string} shown.title
 * @param {(string | null | undefined)[]} shown.notes
 * @param {BilledGame["sides"]} shown.sides
 * @param {boolean} shown.isSeated Whether a side's place is its seat, and so gives its colour.
 * @param {boolean} shown.inPoints
 */
function draw({ title, notes, sides, isSeated, inPoints }) {
  const scores = sides.map(({ player, score }, seat) => {
    const side = el("li", {}, playerName(player.name), el("b", {}, String(score)));
    return isSeated ? tint(side, seat) : side;
  });
  const label = inPoints ? text.points : text.score;
  const kind = { class: "tv-score", "aria-label": label, "data-sides": sides.length };
  const round = el("p", { class: "tv-round" }, notes.filter(Boolean).join(" · "));
  return [
    el("div", { class: "tv-event" }, el("h1", {}, el("bdi", {}, title)), round),
    scores.length > 0 && el("ul", kind, ...scores),
  ];
}
