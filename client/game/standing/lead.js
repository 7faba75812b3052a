/** Who leads a race. A near tie changes nothing, or two close racers would swap at every click. */

import { openedAt } from "./gap.js";

/**
 * @typedef {object} Place
 * @property {string} id
 * @property {number} opened
 * @property {import("../../net/schema.js").Progress["state"]} state
 * @property {number | null} [timeMs] Of one who has cleared the board.
 */

/** To take the lead, a racer must be this far in front, for this long. */
const MARGIN_SHARE = 0.02;
const LEAST_MARGIN = 3;
const HOLD_MS = 1000;

export class Lead {
  /** @type {string | null} Nobody, until someone has pulled away. */
  leader = null;
  /** How often it has passed from one racer to another. */
  changes = 0;
  /** When the leader took it, on the game's clock. */
  sinceMs = 0;
  /** @type {{ id: string, sinceMs: number } | null} */
  #challenger = null;

  /** @param {number} safeCells */
  constructor(safeCells) {
    this.margin = Math.max(LEAST_MARGIN, Math.round(safeCells * MARGIN_SHARE));
  }

  /**
   * Call it as time passes too, and not only when a count changes.
   * @param {Place[]} places
   * @param {number} nowMs
   */
  update(places, nowMs) {
    const field = contenders(places);
    const [front, second] = field;
    if (!front) {
      return;
    }
    const holder = field.find(({ id }) => id === this.leader);
    if (front.state === "cleared" || (!holder && (this.leader !== null || !second))) {
      this.#give(front.id, nowMs);
    } else if (front.opened - (holder ?? second).opened < this.margin) {
      this.#challenger = null;
    } else if (this.#challenger?.id !== front.id) {
      this.#challenger = { id: front.id, sinceMs: nowMs };
    } else if (nowMs - this.#challenger.sinceMs >= HOLD_MS) {
      this.#give(front.id, nowMs);
    }
  }

  /**
   * For one who comes late: goes through the race so far. It does not say when anyone stopped.
   * @param {{ id: string, curve: import("./gap.js").Curve }[]} racers
   * @param {number} nowMs
   */
  catchUp(racers, nowMs) {
    const stepMs = Math.max(HOLD_MS / 2, nowMs / 400);
    for (let timeMs = 0; timeMs < nowMs; timeMs += stepMs) {
      /** @type {Place[]} */
      const places = racers.map(({ id, curve }) => {
        return { id, opened: openedAt(curve, timeMs), state: "playing" };
      });
      this.update(places, timeMs);
    }
  }

  /**
   * @param {string} id
   * @param {number} nowMs
   */
  #give(id, nowMs) {
    this.#challenger = null;
    if (id !== this.leader) {
      this.changes += Number(this.leader !== null);
      this.leader = id;
      this.sinceMs = nowMs;
    }
  }
}

/**
 * Those who have cleared the board or still can, the furthest first.
 * @template {Place} Racer
 * @param {Racer[]} places
 */
export function contenders(places) {
  return places
    .filter(({ state }) => state === "playing" || state === "cleared")
    .sort((a, b) => b.opened - a.opened || (a.timeMs ?? 0) - (b.timeMs ?? 0));
}
