/** A room's own page for one who is not racing: the view, with the room's rules and its ways out. */

import { button, el, linkButton, setChildren, setText } from "../../ui/dom.js";
import { leaveButton } from "../lobby/leave.js";
import { play } from "../play/text.js";
import { RuleCard } from "../puzzle/loader.js";
import { watching as text } from "./text.js";
import { loadWatchingStyles, WatchView } from "./view.js";

/**
 * @import { Snapshot } from "../../net/schema.js"
 * @import { Game } from "../room/game.js"
 * @import { Room } from "../room/room.js"
 */

/**
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export async function spectatorScreen(room, signal) {
  await loadWatchingStyles();
  return new SpectatorScreen(room, signal);
}

export class SpectatorScreen {
  #room;
  #view;
  #beside;
  #rules;
  #role = el("p", { class: "muted small" });
  #actions = el("div", { class: "actions" });
  #leave;
  #back;
  #toResult;
  #broadcast;
  /** @type {Game | null} The game for which the viewer has asked for the other screen. */
  #switchedFor = null;

  /**
   * @param {Room} room
   * @param {AbortSignal} signal
   */
  constructor(room, signal) {
    const flip = () => {
      this.#switchedFor = this.#switchedFor === room.game ? null : room.game;
      scrollTo(0, 0);
      room.listener.onChange();
    };
    this.#room = room;
    this.#rules = new RuleCard(signal);
    this.#leave = leaveButton(room);
    this.#back = button(text.backToBoard, flip, "primary");
    this.#toResult = button(text.fullResult, flip, "primary");
    this.#broadcast = linkButton(text.broadcast, `/tv/room/${room.code}`);
    const ways = el("div", { class: "spread" }, this.#role, this.#actions);
    const footer = el("div", { class: "watch-footer" }, ways, this.#rules.element);
    this.#view = new WatchView(room, signal, { size: "page", footer });
    this.#beside = new WatchView(room, signal, {
      size: "beside",
      footer: button(text.enlarge, flip),
    });
    this.element = el("div", { class: "watch-page" }, this.#view.element);
  }

  /**
   * Whether this takes the place of the players' screen. A racer keeps their board unless they ask,
   * and whoever may play next gets the result with its rematch.
   * @param {Game} game
   */
  takesPage(game) {
    const switched = this.#switchedFor === game;
    if (game.own) {
      return switched && !game.over;
    }
    return !game.over || (this.#room.watching && game.progress.size > 1 && !switched);
  }

  /**
   * @param {Snapshot} state
   * @param {Game} game
   */
  update(state, game) {
    const waits = state.waiting.some(({ id }) => id === state.you);
    const stopped = game.own?.state === "playing" ? undefined : game.own?.state;
    setText(this.#role, play.advice[stopped ?? (waits ? "waiting" : "watching")]);
    const lead = game.own ? this.#back : game.over && this.#toResult;
    const broadcast = this.#room.watching && game.common && this.#broadcast;
    setChildren(this.#actions, lead, broadcast, this.#leave);
    this.#rules.show(game.settings.variant);
    this.#view.update(state, game);
  }

  /**
   * The race in small, for the column beside the board of one who has stopped.
   * @param {Snapshot} state
   * @param {Game} game
   */
  besideBoard(state, game) {
    this.#beside.update(state, game);
    return this.#beside.element;
  }
}
