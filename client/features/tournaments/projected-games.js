/** The live games on a projector: which few are on show, and when they give way to others. */

import { showLiveGame } from "../../game/watching/live-game.js";
import { el, setText } from "../../ui/dom.js";
import { KeyedList } from "../../ui/keyed-list.js";
import { roundName } from "./bracket.js";
import { projected, tournaments as text } from "./text.js";

/** @import { TournamentPage } from "../../net/schema.js" */

/** More could not be read across a room. Each takes one of a player's twenty sockets. */
const MOST_TILES = 4;
/** How long a game keeps its tile while others wait for one. */
const TURN_MS = 20_000;
/** A result is on show for at least this long. */
const RESULT_MS = 5000;
/** With nothing to replace it, a result outlasts the break, so that the layout stays still. */
const BREAK_MS = 15_000;

/** @param {AbortSignal} signal */
export function projectedGames(signal) {
  /** @type {string[]} The rooms on show. Each keeps its place. */
  let shown = [];
  /** @type {Map<string, number>} When each live game last got a tile. */
  const turns = new Map();
  const tiles = new KeyedList(el("div", { class: "projected-games" }), (code) =>
    tile(code, signal),
  );

  /**
   * @param {string[]} live The best first, and that one never gives way.
   * @param {number} restMs How long a result stays if no game wants its tile.
   */
  function choose(live, restMs) {
    const now = performance.now();
    const waiting = live.filter((code) => !shown.includes(code));
    const turnOf = (/** @type {string} */ code) =>
      code === live[0] ? -2 : (turns.get(code) ?? -1);
    waiting.sort((one, other) => turnOf(one) - turnOf(other));
    const takeNext = () => waiting.splice(0, 1).map((code) => turns.set(code, now) && code);
    const onShow = tiles.show(shown);
    const overFor = shown.map((code, place) => onShow[place].overFor(live.includes(code), now));
    const kept = shown.flatMap((code, place) => {
      const givesWay = overFor[place] >= (waiting.length ? RESULT_MS : restMs);
      return givesWay ? takeNext() : [code];
    });
    while (kept.length < MOST_TILES && waiting.length) {
      kept.push(...takeNext());
    }
    shown = kept.flatMap((code) => {
      const hadItsTurn = now - (turns.get(code) ?? now) >= TURN_MS && code !== live[0];
      return hadItsTurn && waiting.length && live.includes(code) ? takeNext() : [code];
    });
    for (const code of [...turns.keys()].filter((each) => !live.includes(each))) {
      turns.delete(code);
    }
  }

  return {
    element: tiles.element,
    /** @param {TournamentPage} page */
    show(page) {
      const live = liveGames(page);
      choose([...live.keys()], page.tournament.state === "running" ? BREAK_MS : RESULT_MS);
      tiles.show(shown).forEach((each, place) => {
        each.name(live.get(shown[place]));
      });
      tiles.element.dataset.count = String(shown.length);
      tiles.element.hidden = !shown.length;
    },
  };
}

/**
 * @param {string} code
 * @param {AbortSignal} pageSignal
 */
function tile(code, pageSignal) {
  const lifetime = new AbortController();
  const signal = AbortSignal.any([pageSignal, lifetime.signal]);
  const [element, heading] = [el("div", { "data-room": code }), el("h2")];
  // Racers can see a projector, whoever is logged in at it.
  const room = showLiveGame(element, { code, signal, size: "tile", heading, asPublic: true });
  /** @type {number | undefined} */
  let overSince;
  return {
    element,
    destroy: () => lifetime.abort(),
    /** @param {string} [title] A game that is over keeps its last one. */
    name: (title) => title && setText(heading, title),
    /**
     * @param {boolean} isLive
     * @param {number} now
     */
    overFor(isLive, now) {
      overSince = isLive ? undefined : (overSince ?? now);
      return !isLive && room.ending ? Number.POSITIVE_INFINITY : now - (overSince ?? now);
    },
  };
}

/**
 * Their titles by room, the best first: the latest round's, or those of the leaders.
 * @param {TournamentPage} page
 */
function liveGames({ tournament, bracket, standings }) {
  /** @type {Map<string, string>} */
  const games = new Map();
  for (const [index, ties] of [...bracket.entries()].reverse()) {
    for (const { room, sides } of ties) {
      const game = sides.reduce((sum, side) => sum + (side?.wins ?? 0), 1);
      const round = roundName(index, bracket.length);
      if (room) {
        games.set(room, tournament.best_of === 1 ? round : projected.gameOfTie({ round, game }));
      }
    }
  }
  for (const { room } of bracket.length ? [] : standings) {
    if (room && !games.has(room)) {
      const ranks = standings.filter((line) => line.room === room).map(({ rank }) => String(rank));
      const places = projected.places({ ranks, count: ranks.length });
      const isArena = tournament.format === "arena";
      games.set(room, isArena ? places : text.round({ round: tournament.round }));
    }
  }
  return games;
}
