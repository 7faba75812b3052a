/** Decides what a broadcast shows: which live game, the last one's replay, or neither. */

import { showLiveGame } from "../../game/watching/live-game.js";
import { api } from "../../net/api.js";
import { el } from "../../ui/dom.js";
import { Billing, billOfRoom } from "./billing.js";
import { fetchBroadcast, Source } from "./source.js";

/**
 * @import { Room } from "../../game/room/room.js"
 * @import { BilledGame, Broadcast, HighlightsDocument } from "../../net/schema.js"
 * @import { Bill } from "./billing.js"
 * @import { Channel } from "./source.js"
 *
 * @typedef {object} Tuned The room that the broadcast has a socket in.
 * @property {Room} room
 * @property {HTMLElement} element
 * @property {Billing} billing
 * @property {Bill} bill
 * @property {AbortController} lifetime
 * @property {number} since When it was entered, or its present game was first seen running.
 * @property {string | null} [seenRunning] That game.
 *
 * @typedef {object} LastGame
 * @property {string} id
 * @property {Bill} bill
 * @property {number} endedAt Long ago, unless the viewer saw it end.
 * @property {HighlightsDocument | null} [replay] Null if it may not be shown, or failed to load.
 * @property {boolean} isReplayed Whether the podium need no longer wait for it.
 */

const RESULT_SHOWN_MS = 2500;
/** By then a result is counted, and the answer that all viewers share is made anew. */
const COUNTED_MS = 1000;
/** A game that has not begun by then gives way to one that has. */
const PATIENCE_MS = 6000;
const REENTER_MS = 10_000;
const WAITS_MS = { due: 1500, idle: 4000, live: 12_000, over: 30_000 };
const DUE_WITHIN_MS = 60_000;

export class Director {
  /** @type {Broadcast | null} */
  broadcast = null;
  /** How far the server's clock is ahead of this device's. */
  aheadMs = 0;
  /** @type {Tuned | null} */
  tuned = null;
  /** @type {LastGame | null} */
  last = null;
  /** @type {string | null} The player whose games the viewer prefers. */
  favourite;
  /** @type {Set<string>} A tournament's rooms whose one game is over. */
  #spent = new Set();
  #channel;
  #view;
  #onChange;
  #signal;

  /**
   * @param {Channel} channel
   * @param {{ isStream: boolean, asPublic: boolean, favourite: string | null }} view
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(channel, view, onChange, signal) {
    this.#channel = channel;
    this.#view = view;
    this.#onChange = onChange;
    this.#signal = signal;
    this.favourite = view.favourite;
    const onAnswer = (/** @type {Broadcast | null} */ broadcast) => this.#hear(broadcast);
    const waitMs = () => this.#waitMs();
    this.source = new Source(channel, { onAnswer, onLost: onChange, waitMs }, signal);
    signal.addEventListener("abort", () => this.#tune(null));
  }

  get isRunning() {
    const room = this.tuned?.room;
    return !room?.ending && ["countdown", "playing"].includes(room?.state?.phase ?? "");
  }

  /** The games that are under way or about to be. */
  get games() {
    return this.broadcast?.games.filter(({ room }) => !this.#spent.has(room)) ?? [];
  }

  /** @returns {"live" | "replay" | "interval"} */
  get scene() {
    const { last, tuned } = this;
    if (this.isRunning || this.#showsResult) {
      return "live";
    }
    const isOver = this.#isOver && (this.#channel.kind === "t" || this.#hasPodium);
    if (isOver && (!last || last.isReplayed || last.replay === null)) {
      return "interval";
    }
    if (last?.replay) {
      return "replay";
    }
    return tuned ? "live" : "interval";
  }

  /** @param {string | null} player */
  prefer(player) {
    this.favourite = player;
    const [top] = this.games;
    if (!player && top) {
      this.#tune(top);
    }
    this.#choose();
  }

  get #showsResult() {
    const sinceMs = performance.now() - (this.last?.endedAt ?? Number.NEGATIVE_INFINITY);
    return this.tuned !== null && sinceMs < RESULT_SHOWN_MS;
  }

  get #isOver() {
    return !["scheduled", "running", undefined].includes(this.broadcast?.event?.state);
  }

  get #hasPodium() {
    return Boolean(this.broadcast?.event?.podium.length);
  }

  /** The game that must be shown, even if another is on. */
  get #wanted() {
    if (this.#channel.kind !== "t") {
      return this.games[0];
    }
    return this.games.find(({ sides }) => sides.some(({ player }) => player.id === this.favourite));
  }

  /** @param {Broadcast | null} broadcast */
  #hear(broadcast) {
    this.broadcast = broadcast;
    if (!broadcast) {
      this.last = null;
      this.#tune(null);
    } else {
      this.aheadMs = Date.parse(broadcast.now) - Date.now();
      this.#updateBills(broadcast);
      this.#takeUpRecent(broadcast);
      if (this.#mustLeave(broadcast)) {
        this.#tune(null);
      }
    }
    this.#choose();
  }

  /** @param {Broadcast} broadcast */
  #updateBills({ event, games, recent }) {
    for (const holder of [this.tuned, this.last]) {
      const game = [...games, ...recent].find(({ room }) => room === holder?.bill.game.room);
      if (holder && game && event) {
        holder.bill = { ...holder.bill, event, game };
      }
    }
  }

  /** @param {Broadcast} broadcast */
  #takeUpRecent({ event, recent, player }) {
    const { last } = this;
    const [game] = recent;
    const isStale = last?.isReplayed && last.id !== game?.game && !this.isRunning;
    if (game?.game && (!last || (isStale && recent.some((each) => each.game === last.id)))) {
      this.#setLast(game.game, { event, game, player }, false);
    }
  }

  /**
   * A room that turned us away is tried again. A player's is left once they are no longer on show.
   * @param {Broadcast} broadcast
   */
  #mustLeave({ player, games }) {
    const ageMs = performance.now() - (this.tuned?.since ?? Number.POSITIVE_INFINITY);
    if (this.tuned?.room.ending) {
      return ageMs > REENTER_MS;
    }
    return Boolean(player) && this.isRunning && games.length === 0 && ageMs > PATIENCE_MS;
  }

  #choose() {
    const { games, tuned } = this;
    if (!this.#showsResult) {
      const current = games.find(({ room }) => room === tuned?.bill.game.room);
      const hasWaited = tuned && performance.now() - tuned.since > PATIENCE_MS;
      const started = hasWaited && current && games.find((game) => game.started);
      const best = this.isRunning ? undefined : started || (current ?? games[0]);
      const game = this.#wanted ?? best;
      if (game) {
        this.#tune(game);
      }
    }
    this.#onChange();
  }

  /** @param {BilledGame | null} game */
  #tune(game) {
    if (game && game.room === this.tuned?.bill.game.room) {
      return;
    }
    this.tuned?.lifetime.abort();
    this.tuned = null;
    if (!game || !this.broadcast || this.#signal.aborted) {
      return;
    }
    const { isStream, asPublic } = this.#view;
    const { event, player } = this.broadcast;
    const [lifetime, billing] = [new AbortController(), new Billing()];
    const element = el("div", { class: "tv-live" });
    const room = showLiveGame(element, {
      code: game.room,
      signal: lifetime.signal,
      size: isStream ? "stream" : "page",
      heading: billing.element,
      chat: !isStream,
      asPublic,
      onChange: (changed) => changed === this.tuned?.room && this.#follow(this.tuned),
    });
    const bill = { event, game, player };
    this.tuned = { room, element, billing, bill, lifetime, since: performance.now() };
  }

  /** @param {Tuned} tuned */
  #follow(tuned) {
    const { state, ending } = tuned.room;
    const followed = this.broadcast?.player?.id;
    if (state && !tuned.bill.event) {
      tuned.bill = billOfRoom(state, tuned.bill.player);
    }
    if (ending) {
      this.source.askIn(WAITS_MS.due);
    } else if (state && followed && !state.players.some(({ id }) => id === followed)) {
      this.#tune(null);
    } else if (this.isRunning && tuned.seenRunning !== state?.game) {
      tuned.seenRunning = state?.game;
      tuned.since = performance.now();
    } else if (state?.phase === "finished" && state.game && state.game !== this.last?.id) {
      this.#gameEnded(tuned, state.game);
    }
    this.#onChange();
  }

  /**
   * @param {Tuned} tuned
   * @param {string} id
   */
  #gameEnded({ bill, seenRunning }, id) {
    const { room } = bill.game;
    if (this.#spent.has(room)) {
      return;
    }
    this.#setLast(id, bill, seenRunning === id);
    this.source.askIn(COUNTED_MS);
    setTimeout(() => this.#choose(), RESULT_SHOWN_MS + 1);
    if (bill.event) {
      this.#spent.add(room);
    }
    // Between games a player's broadcast tells nothing, so the new score comes from the room's.
    if (bill.event && bill.player) {
      const update = (/** @type {Broadcast} */ broadcast) => {
        this.#updateBills(broadcast);
        this.#onChange();
      };
      const ask = () => fetchBroadcast({ kind: "room", id: room }).then(update, () => {});
      setTimeout(ask, COUNTED_MS);
    }
  }

  /**
   * @param {string} id
   * @param {Bill} bill
   * @param {boolean} sawItEnd
   */
  #setLast(id, bill, sawItEnd) {
    const endedAt = sawItEnd ? performance.now() : Number.NEGATIVE_INFINITY;
    /** @type {LastGame} */
    const last = { id, bill, endedAt, isReplayed: !sawItEnd };
    this.last = last;
    // While the result is on show, a crowd's requests can be spread out.
    const waitMs = sawItEnd ? (Math.random() * RESULT_SHOWN_MS) / 2 : 0;
    setTimeout(async () => {
      if (this.last === last && !this.#signal.aborted) {
        last.replay = await api("GET /broadcasts/games/{id}", { id }).catch(() => null);
        this.#onChange();
      }
    }, waitMs);
  }

  #waitMs() {
    const { event, player, games = [] } = this.broadcast ?? {};
    // An ordinary room's socket tells all that there is to know.
    if ((!event && !player) || (this.#isOver && !player)) {
      return WAITS_MS.over;
    }
    if (document.hidden && !this.#view.isStream) {
      return WAITS_MS.live;
    }
    if (this.isRunning) {
      const looksForSomeone = player ? games.length === 0 : this.favourite && !this.#wanted;
      return looksForSomeone ? WAITS_MS.idle : WAITS_MS.live;
    }
    const justEnded = performance.now() - (this.last?.endedAt ?? -DUE_WITHIN_MS) < DUE_WITHIN_MS;
    const startsInMs = event ? Date.parse(event.starts_at) - Date.now() - this.aheadMs : null;
    const isDue = this.#channel.kind === "t" && startsInMs !== null && startsInMs < DUE_WITHIN_MS;
    return justEnded || isDue ? WAITS_MS.due : WAITS_MS.idle;
  }
}
