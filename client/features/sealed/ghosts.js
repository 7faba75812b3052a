/** The pace of those who played earlier, replayed against your clock. It knows no cell. */

import { ProgressRow } from "../../game/play/progress-row.js";
import { api } from "../../net/api.js";
import { el, setText } from "../../ui/dom.js";
import { playing as text } from "./text.js";

/**
 * @import { Progress, SealedGhost, SealedGhosts } from "../../net/schema.js"
 * @import { Game } from "../../game/room/game.js"
 * @typedef {{ ms: number, opened: number }} Point
 */

const RETRY_MS = 3000;

export class Ghosts {
  #game;
  #own;
  #rows = el("ol", { class: "racers" });
  #lead = el("p", { class: "sealed-lead" });
  /** @type {{ ghost: SealedGhost, points: Point[], row: ProgressRow }[] | null} */
  #rivals = null;

  /**
   * @param {Game} game One that has begun, for the server tells nobody else the pace.
   * @param {string} raceId
   * @param {AbortSignal} signal
   */
  constructor(game, raceId, signal) {
    this.#game = game;
    this.#own = new ProgressRow(game, 0, false);
    this.#rows.append(this.#own.element);
    const attributes = { class: "card sealed-ghosts", "aria-label": text.pace };
    this.element = el("section", attributes, this.#rows, this.#lead);
    this.#fetch(raceId, signal);
  }

  update() {
    const { own, elapsedMs } = this.#game;
    const opened = own?.opened ?? 0;
    const names = [text.you, ...(this.#rivals ?? []).map(({ ghost }) => ghost.player.name)];
    this.#own.update(text.you, true, own, names);
    if (!this.#rivals) {
      return;
    }
    let ahead = 0;
    for (const { ghost, points, row } of this.#rivals) {
      const progress = progressAt(ghost, points, elapsedMs);
      // There is none if the ghost never got this far.
      const here = along(points, "opened", opened);
      const leadS = here && Math.round((elapsedMs - here.ms) / 1000);
      const isRacing = progress.state === "playing" && leadS !== undefined;
      row.update(ghost.player.name, true, progress, names);
      setText(row.tags, isRacing ? describeGap(leadS) : "");
      ahead += Number(isRacing ? leadS > 0 : progress.opened > opened);
    }
    const place = ahead > 0 ? text.chasing({ count: ahead }) : text.leading;
    setText(this.#lead, this.#rivals.length > 0 ? place : text.first);
  }

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async #fetch(id, signal) {
    const pace = await api("GET /sealed/{id}/ghosts", { id }).catch(() => null);
    if (!pace) {
      setTimeout(() => signal.aborted || this.#game.over || this.#fetch(id, signal), RETRY_MS);
      return;
    }
    this.#rivals = pace.ghosts.map((ghost, index) => ({
      ghost,
      points: pointsOf(ghost, pace, this.#game.safeCells),
      row: new ProgressRow(this.#game, index + 1, false),
    }));
    this.#rows.append(...this.#rivals.map(({ row }) => row.element));
  }
}

/**
 * @param {SealedGhost} ghost
 * @param {SealedGhosts} pace
 * @param {number} safeCells
 * @returns {Point[]}
 */
function pointsOf({ splits_s, played_ms }, { given, legs }, safeCells) {
  const splits = splits_s.map((second, index) => ({
    ms: index + 1 === legs ? played_ms : Math.min(1000 * second, played_ms),
    opened: given + ((index + 1) * (safeCells - given)) / legs,
  }));
  return [{ ms: 0, opened: given }, ...splits];
}

/**
 * Where the straight lines between the points first reach this value, if they ever do.
 * @param {Point[]} points
 * @param {keyof Point} axis
 * @param {number} value
 * @returns {Point | undefined}
 */
function along(points, axis, value) {
  const next = points.findIndex((point) => point[axis] >= value);
  if (next <= 0) {
    return points[next];
  }
  const [from, to] = [points[next - 1], points[next]];
  const share = (value - from[axis]) / (to[axis] - from[axis]);
  return {
    ms: from.ms + share * (to.ms - from.ms),
    opened: from.opened + share * (to.opened - from.opened),
  };
}

/**
 * @param {SealedGhost} ghost
 * @param {Point[]} points
 * @param {number} elapsedMs
 * @returns {Progress}
 */
function progressAt({ state, played_ms }, points, elapsedMs) {
  const hasStopped = elapsedMs >= played_ms;
  const { opened } = along(points, "ms", elapsedMs) ?? points[points.length - 1];
  return {
    type: "progress",
    player: "",
    opened: Math.floor(opened),
    state: hasStopped ? state : "playing",
    mistakes: 0,
    frozen_until_ms: 0,
    time_ms: hasStopped && state === "cleared" ? played_ms : null,
  };
}

/** @param {number} leadS The ghost's, over you. */
function describeGap(leadS) {
  const seconds = Math.abs(leadS);
  return seconds === 0 ? text.level : (leadS > 0 ? text.ahead : text.behind)({ seconds });
}
