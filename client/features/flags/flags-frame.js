/** A frame that shows the board of Flags, whole even on a phone. */

import { BoardFrame } from "../../game/play/board-frame.js";
import { ClaimsLayer } from "./claims-layer.js";
import { SIZE } from "./rules.js";

/**
 * @import { Cell } from "../../net/protocol.js"
 * @import { Face } from "../../game/room/faces.js"
 */

export class FlagsFrame extends BoardFrame {
  startsWhole = true;

  /** @param {(player: string) => string} nameOf */
  lay(nameOf) {
    const layer = new ClaimsLayer(nameOf);
    this.reset(SIZE);
    this.element.classList.add("flags");
    this.widget.setLayer(layer);
    return layer;
  }

  /**
   * @param {Face[]} faces
   * @param {Cell[]} [mines] All of them, once the game is over.
   */
  showHunt(faces, mines) {
    this.showFaces(huntFaces(faces, mines));
  }
}

/** @type {import("../../game/watching/shared-board.js").DressBoard} */
export function watchedBoard(widget, game, nameOf) {
  const layer = new ClaimsLayer(nameOf);
  widget.setLayer(layer);
  return () => {
    layer.show(game.turn?.sides ?? []);
    return huntFaces(game.position.faces, game.result?.mines);
  };
}

/**
 * A mine that is found here has not gone off.
 * @param {Face[]} faces
 * @param {Cell[]} [mines]
 */
function huntFaces(faces, mines = []) {
  const shown = faces.map((face) => (face === "detonated" ? "mine" : face));
  for (const [x, y] of mines) {
    shown[y * SIZE.width + x] = "mine";
  }
  return shown;
}
