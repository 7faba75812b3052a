/** Which moments a game has earned its player. They show one after the other. */

import { entryFor } from "../../common/messages.js";
import { isTeamGame } from "../../game/modes.js";
import { announce } from "../../game/play/feedback.js";
import { settings as settingsText } from "../../game/settings/text.js";
import { api } from "../../net/api.js";
import { formatTime, withUnit } from "../../ui/format.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { showMoment } from "./stage.js";
import { moments as text } from "./text.js";

/**
 * @import { Result, Snapshot, Standing } from "../../net/schema.js"
 * @import { Game } from "../../game/room/game.js"
 * @import { Room } from "../../game/room/room.js"
 * @import { Moment } from "./stage.js"
 */

/**
 * @param {Room} room
 * @param {Game} game It has just got its result.
 * @param {AbortSignal} signal
 */
export async function celebrate(room, game, signal) {
  const { result, you } = game;
  const own = result?.standings.find(({ player }) => player === you);
  if (!result || !own) {
    return;
  }
  // A result may also be held a little later, once its luck has been checked.
  const stands = () => room.game === game && !signal.aborted && !result.void && !own.held;
  const best = personalBest(result, own).catch(() => null);
  await loadStylesheet("features/moments/moments.css");
  for (const coming of [room.state && victory(room.state, game, result, own), best]) {
    const moment = await coming;
    if (moment && stands()) {
      if (moment.kind !== "win") {
        announce(moment.kind);
      }
      await showMoment(moment, stands);
    }
  }
}

/**
 * @param {Snapshot} state
 * @param {Game} game
 * @param {Result} result
 * @param {Standing} own
 * @returns {Moment | null}
 */
function victory({ players, absent = [], series_winner }, { settings }, { standings }, own) {
  const [next] = standings.filter((standing) => standing !== own);
  if (own.rank > 1 || !next || next.rank === 1 || isTeamGame(settings)) {
    return null;
  }
  if (series_winner === own.player && (settings.best_of ?? 1) > 1) {
    const [wins, others = 0] = [...players, ...absent]
      .map((seat) => seat.wins)
      .sort((a, b) => b - a);
    return { kind: "series", title: text.series, detail: text.score({ wins, others }) };
  }
  let detail = "";
  if (own.time_ms !== null && typeof own.points !== "number") {
    detail =
      next.time_ms === null
        ? inSeconds(own.time_ms)
        : text.margin({ time: inSeconds(next.time_ms - own.time_ms) });
  }
  return { kind: "win", title: text.win, detail };
}

/**
 * The server's table decides, since it knows all that a best time takes.
 * @param {Result} result
 * @param {Standing} own
 * @returns {Promise<Moment | null>}
 */
async function personalBest({ game, ranked }, { player, time_ms, mistakes }) {
  if (!ranked || time_ms === null || mistakes) {
    return null;
  }
  const { best_times } = await api("GET /players/{id}", { id: player });
  const best = best_times.find((time) => time.game === game);
  if (!best) {
    return null;
  }
  const level = entryFor(settingsText.levels, best.level) ?? "";
  const detail = text.bestDetail({ level, time: inSeconds(best.time_ms) });
  return { kind: "best", title: text.best, detail };
}

/** @param {number} milliseconds */
function inSeconds(milliseconds) {
  return withUnit(formatTime(milliseconds, milliseconds < 10 ? 3 : 2));
}
