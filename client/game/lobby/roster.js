/** Who is in the room, and who is ready. */

import { common } from "../../common/text.js";
import { confirmFirst } from "../../ui/dialog.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { KeyedList } from "../../ui/keyed-list.js";
import { chip, playerBadge, playerLink } from "../../ui/player.js";
import { lobby as text } from "./text.js";

/**
 * @import { PlayerName, SeatView, Snapshot } from "../../net/schema.js"
 * @import { Room } from "../room/room.js"
 */

const ROWS_IN_VIEW = 6;
/** One of these can be added again, so removing it needs no second thought. */
const BUILT_IN_BOT = /^bot(easy|medium|hard|master)\d+$/;

export class Roster {
  #rows;
  #heading = el("h2");
  #emptySeat = el("p", { class: "seat empty" }, el("span", { class: "badge" }), text.emptySeat);
  #spectators = el("span", { class: "muted small" });

  /** @param {Room} room */
  constructor(room) {
    this.#rows = new KeyedList(el("ul", { class: "roster" }), (id) => seatRow(room, id));
    const header = el("header", { class: "spread" }, this.#heading, this.#spectators);
    this.element = el("div", {}, header, this.#rows.element, this.#emptySeat);
  }

  /** @param {Snapshot} state */
  update(state) {
    const people = [...state.players, ...state.waiting];
    // Your own row is first in a list so long that it scrolls.
    const first = people.length > ROWS_IN_VIEW ? people.filter(({ id }) => id === state.you) : [];
    const listed = [...new Set([...first, ...people])];
    this.#rows.show(listed.map(({ id }) => id)).forEach((row, place) => {
      row.update(listed[place], people.indexOf(listed[place]), state);
    });
    setText(this.#heading, text.players({ count: people.length }));
    this.#emptySeat.hidden = people.length > 1;
    setText(this.#spectators, state.spectators ? text.watching({ count: state.spectators }) : "");
  }
}

/**
 * @param {Room} room
 * @param {string} id
 */
function seatRow(room, id) {
  const element = el("li", { class: "seat" });
  const who = el("span", { class: "seat-who" });
  /** @type {HTMLElement | undefined} Kept while it is the same, as it may have the focus. */
  let profile;
  const remove = iconButton("close", text.removeConfirm, () => {
    const words = { title: remove.title, detail: text.removeDetail, verb: text.removeConfirm };
    const kick = () => room.send({ type: "kick", player: id });
    if (BUILT_IN_BOT.test(id)) {
      kick();
    } else {
      confirmFirst(words, kick);
    }
  });

  /**
   * @param {PlayerName | SeatView} person
   * @param {number} index
   * @param {Snapshot} state
   */
  function update(person, index, state) {
    const scored = "wins" in person && state.players.some(({ wins }) => wins > 0);
    // Your own row has enough labels.
    const fresh = playerLink({ ...person, guest: person.guest && id !== state.you });
    // Going to another page would give up the seat.
    fresh.setAttribute("target", "_blank");
    profile = profile?.isEqualNode(fresh) ? profile : fresh;
    remove.title = text.remove({ name: person.name });
    remove.setAttribute("aria-label", remove.title);
    const roles = [id === state.you && chip(common.you), id === state.host && chip(text.host)];
    const names = [...state.players, ...state.waiting].map(({ name }) => name);
    setChildren(who, profile, ...roles);
    setChildren(
      element,
      playerBadge(index, person.name, names),
      who,
      el("span", { class: "seat-wins" }, scored && text.wins({ count: person.wins })),
      readiness(person),
      room.isHost && id !== state.you && remove,
    );
  }

  return { element, update };
}

/** @param {PlayerName | SeatView} person */
function readiness(person) {
  if (!("ready" in person)) {
    return chip(text.nextGame);
  }
  if (!person.online) {
    return chip(text.offline, "warn");
  }
  return person.ready ? chip(text.ready, "good") : chip(text.notReady, "plain");
}
