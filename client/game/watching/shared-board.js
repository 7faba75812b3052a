/** The board that all players of a game share, for a spectator. */

import { paint } from "../../board/paint.js";
import { traitsOf, viewsOf } from "../modes.js";
import { uncover } from "../room/faces.js";
import { boardPicture } from "./picture.js";

/**
 * @import { BoardWidget } from "../../board/board.js"
 * @import { Face } from "../room/faces.js"
 * @import { Game } from "../room/game.js"
 * @typedef {(widget: BoardWidget, game: Game, nameOf: (player: string) => string) => () => Face[]} DressBoard
 *   It adds a mode's layer. The function that it gives updates that, and gives the faces to show.
 */

/** @param {import("../modes.js").HasMode} settings */
export function isShared(settings) {
  return traitsOf(settings).oneBoard || Boolean(viewsOf(settings)?.watchedBoard);
}

export class SharedBoard {
  #game;
  #nameOf;
  #widget;
  #faces;

  /**
   * @param {Game} game
   * @param {(player: string) => string} nameOf
   */
  constructor(game, nameOf) {
    const { host, widget } = boardPicture(game.settings, game.letters);
    this.element = host;
    this.#game = game;
    this.#nameOf = nameOf;
    this.#widget = widget;
    this.#faces = (viewsOf(game.settings)?.watchedBoard ?? classicBoard)(widget, game, nameOf);
  }

  update() {
    const { settings, progress, cursors } = this.#game;
    paint(this.#widget, this.#faces(), settings.width);
    const pointers = [...progress.keys()].flatMap((id, index) => {
      const cell = cursors.get(id);
      return cell ? [{ id, name: this.#nameOf(id), index, x: cell[0], y: cell[1] }] : [];
    });
    this.#widget.setCursors(pointers);
  }

  destroy() {
    this.#widget.destroy();
  }
}

/** @type {DressBoard} */
function classicBoard(_widget, game) {
  return () => {
    const { position, result, settings } = game;
    return result?.mines ? uncover(position.faces, settings.width, result.mines) : position.faces;
  };
}
