/** The players' own boards, for a caster and in a room with open boards. */

import { paint } from "../../board/paint.js";
import { el, setText } from "../../ui/dom.js";
import { KeyedList } from "../../ui/keyed-list.js";
import { playerName, tint } from "../../ui/player.js";
import { hooks } from "../hooks.js";
import { play } from "../play/text.js";
import { boardPicture } from "./picture.js";

/**
 * @import { BoardWidget } from "../../board/board.js"
 * @import { Game } from "../room/game.js"
 * @import { Room } from "../room/room.js"
 * @import { Runner } from "./runners.js"
 * @import { Size } from "./view.js"
 *
 * @typedef {object} CastBoard
 * @property {Room} room
 * @property {Game} game
 * @property {string} player
 * @property {BoardWidget} widget
 * @property {Size} size
 * @property {AbortSignal} signal Ends when the board goes off show.
 *
 * @typedef {(board: CastBoard) => { element?: HTMLElement, update(): void }} CasterHook
 *   `element` joins the board's caption, and `update` is called when the board has changed.
 */

/** More would be too small to read. */
export const MOST_BOARDS = 6;
/** Of a crowd, the leaders are shown. They stay for this long, so that the eye can follow. */
const STAY_MS = 8000;
/** The width of the boards' place, for each unit of its height. */
const STAGE_SHAPES = { page: 1.6, stream: 1.6, tile: 2.8, beside: 1 };

export class LiveBoards {
  element = el("div", { class: "live-boards" });
  #shape;
  #stageShape;
  #panes;
  /** @type {string[]} The longest on show first. */
  #shown = [];
  #isChosen = false;
  #shownSince = Number.NEGATIVE_INFINITY;
  /** @type {Map<string, Runner>} */
  #runners = new Map();

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {Size} size
   * @param {boolean} asPublic
   */
  constructor(room, game, size, asPublic) {
    this.#shape = game.settings.width / game.settings.height;
    this.#stageShape = STAGE_SHAPES[size];
    this.#panes = new KeyedList(this.element, (player) => {
      const runner = /** @type {Runner} */ (this.#runners.get(player));
      return new Pane(room, game, runner, size, asPublic);
    });
  }

  /** @param {string} player */
  shows(player) {
    return this.#shown.includes(player);
  }

  /** @param {string} player */
  toggle(player) {
    const others = this.#shown.filter((each) => each !== player);
    this.#isChosen = true;
    this.#shown = this.shows(player) && others.length ? others : [...others, player];
    this.#shown = this.#shown.slice(-MOST_BOARDS);
  }

  /** @param {Runner[]} runners The leader first. */
  update(runners) {
    this.#runners = new Map(runners.map((runner) => [runner.id, runner]));
    if (!this.#isChosen && performance.now() - this.#shownSince > STAY_MS) {
      this.#shownSince = performance.now();
      this.#shown = runners.slice(0, MOST_BOARDS).map(({ id }) => id);
    }
    const shown = runners.filter(({ id }) => this.shows(id)).sort((a, b) => a.seat - b.seat);
    this.#panes.show(shown.map(({ id }) => id)).forEach((pane, place) => {
      pane.update(shown[place]);
    });
    this.element.style.setProperty("--abreast", String(this.#bestAbreast(shown.length)));
  }

  destroy() {
    this.#panes.show([]);
  }

  /** @param {number} count */
  #bestAbreast(count) {
    /** @param {number} abreast */
    const width = (abreast) =>
      Math.min(this.#stageShape / abreast, this.#shape / Math.ceil(count / abreast));
    return [1, 2, 3].reduce((best, each) => (width(each) > width(best) ? each : best));
  }
}

class Pane {
  #game;
  #widget;
  #additions;
  #painted = "";
  #note = el("span", { class: "runner-note" });
  #lifetime = new AbortController();

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {Runner} runner
   * @param {Size} size
   * @param {boolean} asPublic
   */
  constructor(room, game, { id, seat, name, badge }, size, asPublic) {
    const { host, widget } = boardPicture(game.settings, game.letters);
    const casts = !asPublic && room.state?.casters?.some((each) => each.id === room.state?.you);
    const board = { room, game, player: id, widget, size, signal: this.#lifetime.signal };
    this.#game = game;
    this.#widget = widget;
    this.#additions = casts ? hooks.casterBoard.map((hook) => hook(board)) : [];
    const who = [badge(), playerName(name), this.#note];
    const caption = el("figcaption", {}, ...who, ...this.#additions.map(({ element }) => element));
    const attributes = { class: "live-pane", "aria-label": play.boardOf({ name }) };
    this.element = tint(el("figure", attributes, caption, host), seat);
  }

  /** @param {Runner} runner */
  update({ id, note, condition }) {
    const faces = this.#game.boards.get(id) ?? [];
    const picture = faces.join();
    setText(this.#note, note);
    this.element.dataset.state = condition;
    if (picture !== this.#painted) {
      this.#painted = picture;
      paint(this.#widget, faces, this.#game.settings.width);
      for (const addition of this.#additions) {
        addition.update();
      }
    }
  }

  destroy() {
    this.#lifetime.abort();
    this.#widget.destroy();
  }
}
