/** The hero of a spectator's view: the map, the players' own boards, or the board that they share. */

import { button, el, setChildren, setText } from "../../ui/dom.js";
import { Parts } from "../../ui/parts.js";
import { Countdown } from "../play/countdown.js";
import { LiveBoards } from "./live-boards.js";
import { RaceMap } from "./race-map.js";
import { isShared, SharedBoard } from "./shared-board.js";
import { map as text } from "./text.js";

/**
 * @import { Game } from "../room/game.js"
 * @import { Room } from "../room/room.js"
 * @import { Runner } from "./runners.js"
 * @import { Size } from "./view.js"
 */

export class Stage {
  element = el("div", { class: "watch-card watch-stage" });
  /** @type {LiveBoards | null} While they are on show. */
  boards = null;
  #room;
  #game;
  #size;
  #nameOf;
  #asPublic;
  #lifetime = new AbortController();
  #parts = new Parts(this.#lifetime.signal);
  #countdown = new Countdown();
  #why = el("p", { class: "muted watch-why" });
  #switch = button("", () => this.#flip(), "quiet");
  #prefersMap = false;
  #cellsDrawn = 0;

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {Size} size
   * @param {(player: string) => string} nameOf
   * @param {boolean} asPublic Whether a caster's boards stay hidden.
   */
  constructor(room, game, size, nameOf, asPublic) {
    this.#asPublic = asPublic;
    this.#room = room;
    this.#game = game;
    this.#size = size;
    this.#nameOf = nameOf;
  }

  /** Whether the game shows a spectator no cell. */
  get isBare() {
    const { id, common, settings } = this.#game;
    return id !== null && !common && !this.#hasBoards && !isShared(settings);
  }

  get #hasBoards() {
    const { boards, settings, over, common } = this.#game;
    const mayShow = !this.#asPublic || settings.open_boards;
    // Beside one's own board, the rivals' are in their rows already.
    return Boolean(mayShow && boards.size && !(over && common) && this.#size !== "beside");
  }

  /** @param {Runner[]} runners The leader first. */
  update(runners) {
    const game = this.#game;
    const rivals = runners.filter(({ id }) => game.boards.has(id));
    const hasBoards = this.#hasBoards;
    const mayChoose = hasBoards && game.common && runners.length > 1 && this.#size === "page";
    const showsBoards = hasBoards && !(mayChoose && this.#prefersMap);
    this.boards = this.#parts.keep("boards", [showsBoards], () =>
      showsBoards ? new LiveBoards(this.#room, game, this.#size, this.#asPublic) : null,
    );
    this.boards?.update(rivals);
    const shown = this.boards?.element ?? (!this.isBare && this.#oneBoard(runners));
    const counting = this.#room.state?.phase === "countdown";
    setText(this.#why, this.#explain(runners));
    setText(this.#switch, showsBoards ? text.showMap : text.showBoards);
    setChildren(
      this.element,
      shown,
      this.#why,
      mayChoose && this.#switch,
      counting && this.#countdown.until(this.#room.startsAt),
    );
  }

  destroy() {
    this.#lifetime.abort();
  }

  /** @param {Runner[]} runners */
  #oneBoard(runners) {
    const game = this.#game;
    const { id, settings, letters, common, result } = game;
    if (isShared(settings)) {
      const board = this.#parts.keep("shared", [id], () => new SharedBoard(game, this.#nameOf));
      board.update();
      return board.element;
    }
    const seating = [...runners].sort((a, b) => a.seat - b.seat).map((runner) => runner.id);
    const map = this.#parts.keep("map", [id, seating.join()], () => {
      return new RaceMap(settings, letters, seating, this.#nameOf);
    });
    this.#parts.whenChanged("cells", [map, common], () => {
      this.#cellsDrawn = 0;
    });
    if (common && common.length > this.#cellsDrawn) {
      map.add(common.slice(this.#cellsDrawn));
      this.#cellsDrawn = common.length;
    }
    this.#parts.whenChanged("end", [map, result], () => {
      map.add(result?.common ?? []);
      // Mines would only clutter a race's colours.
      map.showMines(seating.length > 1 ? [] : (result?.mines ?? []));
    });
    return map.element;
  }

  /** @param {Runner[]} runners */
  #explain(runners) {
    const { settings, over, turn } = this.#game;
    if (isShared(settings)) {
      return turn?.player && !over ? text.turnOf({ name: this.#nameOf(turn.player) }) : "";
    }
    if (this.isBare) {
      return text.secret;
    }
    if (this.boards) {
      return settings.open_boards ? "" : text.casting;
    }
    if (runners.length < 2) {
      return "";
    }
    return over ? text.finished : text.whyClosed;
  }

  #flip() {
    this.#prefersMap = !this.#prefersMap;
    this.#room.listener.onChange();
  }
}
