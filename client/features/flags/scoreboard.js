/** Both players' mines, bombs and missed turns, and whose turn it is. */

import { common } from "../../common/text.js";
import { lobby } from "../../game/lobby/text.js";
import { play } from "../../game/play/text.js";
import { el, setText } from "../../ui/dom.js";
import { chip, guestMark, playerBadge, playerName, tint } from "../../ui/player.js";
import { MINES_TO_WIN } from "./rules.js";
import { flags as text } from "./text.js";

/** @import { PlayerName, SeatView, Standing, Turn } from "../../net/schema.js" */

export class Scoreboard {
  #rows;

  /**
   * @param {PlayerName[]} players In seating order.
   * @param {string | undefined} you
   */
  constructor(players, you) {
    const names = players.map(({ name }) => name);
    this.#rows = players.map((player, seat) => row(player, seat, player.id === you, names));
    const rows = this.#rows.map(({ element }) => element);
    this.element = el("ol", { class: "scoreboard", "aria-label": text.score }, ...rows);
  }

  /**
   * @param {Turn} turn
   * @param {SeatView[]} [seats] Those who are in the room.
   */
  show({ player, sides }, seats) {
    sides.forEach(({ player: id, found, has_bomb, missed }, seat) => {
      const offline = seats && !seats.some((seated) => seated.id === id && seated.online);
      const notes = [
        has_bomb ? text.bomb.held : text.bomb.spent,
        missed > 0 && text.missed({ count: missed }),
        offline && lobby.offline,
      ];
      this.#rows[seat].show(found.length, notes.filter(Boolean).join(" · "), id === player);
    });
  }

  /** @param {Standing[]} standings */
  showEnd(standings) {
    for (const { player, points, state } of standings) {
      const note = state === "resigned" || state === "timed_out" ? play.states[state] : "";
      this.#rows.find(({ id }) => id === player)?.show(points ?? 0, note, false);
    }
  }
}

/**
 * @param {PlayerName} player
 * @param {number} seat
 * @param {boolean} isYou
 * @param {string[]} names
 */
function row(player, seat, isYou, names) {
  const score = el("b", { class: "flags-player-score" }, "0");
  const note = el("small", { class: "muted" });
  const bar = el("progress", {
    max: MINES_TO_WIN,
    "aria-label": text.minesOf({ name: player.name }),
  });
  const who = [playerName(player.name), isYou ? chip(common.you) : guestMark(player)];
  const words = el("div", {}, el("div", { class: "racer-line" }, ...who), note);
  const badge = playerBadge(seat, player.name, names);
  const line = el("div", { class: "flags-player-line" }, badge, words, score);
  const element = tint(el("li", { class: "racer flags-player" }, line, bar), seat);
  return {
    id: player.id,
    element,
    /** @type {(mines: number, remark: string, toMove: boolean) => void} */
    show(mines, remark, toMove) {
      bar.value = mines;
      setText(score, mines);
      setText(note, remark);
      element.setAttribute("aria-current", String(toMove));
    },
  };
}
