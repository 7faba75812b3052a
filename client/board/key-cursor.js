/** The cursor for playing by keys alone, and the voice that tells a screen reader about it. */

import { element, placeMarker } from "./element.js";
import { BOARD_TEXT } from "./text.js";
import { clamp } from "./viewport.js";

/** @typedef {import("./grid.js").Cell} Cell */

export class KeyCursor {
  /** @type {Cell} */
  cell = { x: 0, y: 0 };
  voice = element("div", "minefield-voice");
  #marker = element("div", "minefield-marker minefield-key-cursor");
  #grid;
  #viewport;

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(grid, viewport) {
    this.#grid = grid;
    this.#viewport = viewport;
    this.#marker.hidden = true;
    viewport.field.append(this.#marker);
    this.voice.setAttribute("aria-live", "polite");
    this.voice.setAttribute("aria-atomic", "true");
  }

  get shown() {
    return !this.#marker.hidden;
  }

  show() {
    this.#marker.hidden = false;
    this.#viewport.root.scrollBy(this.#viewport.scrollNeededFor(this.cell));
    this.#marker.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.speak();
  }

  hide() {
    this.#marker.hidden = true;
  }

  /** @param {Cell} cell Past an edge, the cursor stops at the edge. */
  moveTo({ x, y }) {
    this.cell = {
      x: clamp(x, 0, this.#grid.width - 1),
      y: clamp(y, 0, this.#grid.height - 1),
    };
    placeMarker(this.#marker, this.cell);
  }

  speak() {
    if (this.shown) {
      this.#say([this.#describeCell()]);
    }
  }

  speakNeighbours() {
    const { x, y } = this.cell;
    const neighbours = this.#grid
      .neighbours(this.cell)
      .map((other) => BOARD_TEXT.neighbour(this.#lookText(other), other.x - x, other.y - y));
    this.#say([this.#describeCell(), ...neighbours]);
  }

  #describeCell() {
    return BOARD_TEXT.cell(this.#lookText(this.cell), this.cell.x, this.cell.y);
  }

  /** @param {Cell} cell */
  #lookText(cell) {
    return BOARD_TEXT.look(this.#grid.lookAt(cell));
  }

  /** @param {string[]} phrases */
  #say(phrases) {
    // A new element is announced even when its words are the same as before.
    this.voice.replaceChildren(element("span", "", phrases.join("; ")));
  }
}
