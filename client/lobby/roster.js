/** Who is in the room, and who is ready. */

import { common } from "../text/common.js";
import { lobby as text } from "../text/lobby.js";
import { confirmFirst } from "../ui/dialog.js";
import { el, setChildren, setText } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { KeyedList } from "../ui/keyed-list.js";
import { chip, playerBadge, playerName } from "../ui/player.js";

/**
 * @import { Player, Seat, Snapshot } from "../net/protocol.js"
 * @import { Room } from "../room/room.js"
 */

export class Roster {
  #rows;
  #emptySeat = el("p", { class: "seat empty" }, el("span", { class: "badge" }), text.emptySeat);
  #spectators = el("span", { class: "muted small" });

  /** @param {Room} room */
  constructor(room) {
    this.#rows = new KeyedList(el("ul", { class: "roster" }), (id) => seatRow(room, id));
    const header = el("header", { class: "spread" }, el("h2", {}, text.players), this.#spectators);
    this.element = el("div", {}, header, this.#rows.element, this.#emptySeat);
  }

  /** @param {Snapshot} state */
  update(state) {
    const people = [...state.players, ...state.waiting];
    this.#rows.show(people.map(({ id }) => id)).forEach((row, index) => {
      row.update(people[index], index, state);
    });
    this.#emptySeat.hidden = people.length > 1;
    setText(this.#spectators, state.spectators ? text.watching(state.spectators) : "");
  }
}

/**
 * @param {Room} room
 * @param {string} id
 */
function seatRow(room, id) {
  const element = el("li", { class: "seat" });
  const remove = iconButton("close", text.removeConfirm, () => {
    const words = { title: remove.title, detail: text.removeDetail, verb: text.removeConfirm };
    confirmFirst(words, () => room.send({ type: "kick", player: id }));
  });

  /**
   * @param {Player | Seat} person
   * @param {number} index
   * @param {Snapshot} state
   */
  function update(person, index, state) {
    const scored = "wins" in person && state.players.some(({ wins }) => wins > 0);
    remove.title = text.remove(person.name);
    remove.setAttribute("aria-label", remove.title);
    setChildren(
      element,
      playerBadge(index),
      playerName(person.name),
      id === state.you && chip(common.you),
      id === state.host && chip(text.host),
      el("span", { class: "seat-wins" }, scored && text.wins(person.wins)),
      readiness(person),
      room.isHost && id !== state.you && remove,
    );
  }

  return { element, update };
}

/** @param {Player | Seat} person */
function readiness(person) {
  if (!("ready" in person)) {
    return chip(text.nextGame);
  }
  if (!person.online) {
    return chip(text.offline, "warn");
  }
  return person.ready ? chip(text.ready, "good") : chip(text.notReady, "plain");
}
