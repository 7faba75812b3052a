/** The map of a race: its common ground, tinted by who opened each cell first, with a legend. */

import { el } from "../../ui/dom.js";
import { applyChange } from "../room/faces.js";
import { Legend } from "./legend.js";
import { boardPicture } from "./picture.js";
import { Tints } from "./tints.js";

/**
 * @import { Cell, Shape } from "../../net/protocol.js"
 * @import { Face } from "../room/faces.js"
 * @import { CommonCell } from "./tints.js"
 */

export class RaceMap {
  #width;
  #widget;
  /** @type {Face[]} */
  #faces = [];
  /** A game of one has nobody to be ahead of, so it has neither. */
  #tints;
  #legend;

  /**
   * @param {Shape} shape
   * @param {string[] | undefined} letters
   * @param {string[]} seating
   * @param {(player: string) => string} nameOf
   */
  constructor(shape, letters, seating, nameOf) {
    const { host, widget } = boardPicture(shape, letters);
    const isRace = seating.length > 1;
    this.#width = shape.width;
    this.#widget = widget;
    this.#tints = isRace ? new Tints(widget, shape, seating) : null;
    this.#legend = isRace ? new Legend(seating, nameOf) : null;
    this.element = el("div", { class: "race-map" }, host, this.#legend?.element);
    this.element.classList.toggle("tinted", isRace);
    this.add([]);
  }

  /** @param {CommonCell[]} common */
  add(common) {
    const cells = common.map(([x, y, value]) => /** @type {const} */ ([x, y, value]));
    const change = /** @type {import("../../net/protocol.js").BoardChange} */ ({ cells });
    for (const index of applyChange(this.#faces, this.#width, change)) {
      this.#widget.setCell(
        index % this.#width,
        Math.floor(index / this.#width),
        this.#faces[index],
      );
    }
    if (this.#tints) {
      this.#tints.add(common);
      this.#legend?.show(this.#tints.counts);
    }
  }

  /** @param {Cell[]} mines */
  showMines(mines) {
    for (const [x, y] of mines) {
      this.#widget.setCell(x, y, "mine");
    }
  }

  destroy() {
    this.#widget.destroy();
  }
}
