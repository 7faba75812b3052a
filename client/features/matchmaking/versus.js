/** A duel's room while one of its players is still on the way. */

import { leaveButton } from "../../game/lobby/leave.js";
import { describeBoard } from "../../game/settings/summary.js";
import { el } from "../../ui/dom.js";
import { KeyedList } from "../../ui/keyed-list.js";
import { chip, guestMark, playerBadge, playerName } from "../../ui/player.js";
import { ratingOf } from "./ratings.js";
import { duels as text } from "./text.js";

/** @import { Snapshot } from "../../net/schema.js" */

export class Versus {
  #sides;

  /**
   * @param {import("../../game/room/room.js").Room} room
   * @param {Snapshot} state
   */
  constructor(room, state) {
    this.#sides = new KeyedList(el("ul", { class: "versus" }), (id) => side(state, id));
    const board = el("p", { class: "muted" }, describeBoard(state.settings));
    this.element = el(
      "section",
      { class: "card waiting-card" },
      el("header", {}, el("h1", {}, text.found), board),
      this.#sides.element,
      el("p", { class: "muted small" }, text.awaitingBoth),
      leaveButton(room),
    );
  }

  /** @param {Snapshot} state */
  update({ players }) {
    this.#sides.show(players.map(({ id }) => id)).forEach((row, index) => {
      row.away.hidden = players[index].online;
    });
  }
}

/**
 * @param {Snapshot} state
 * @param {string} id
 */
function side({ players, settings }, id) {
  const index = players.findIndex((seat) => seat.id === id);
  const away = chip(text.onTheWay);
  const standing = el("p", {}, guestMark(players[index]), ratingOf(id, settings.level ?? ""));
  const name = playerName(players[index].name);
  const names = players.map((seat) => seat.name);
  const badge = playerBadge(index, names[index], names);
  return { element: el("li", {}, badge, name, standing, away), away };
}
