/** Teammates' live cursors. */

import { el } from "../ui/dom.js";
import { placeMarker } from "./marker.js";

/** @typedef {{ id: string, name: string, index: number, x: number, y: number }} Cursor */

const PLAYER_COLOURS = 16;

export class Teammates {
  /** @type {Map<string, HTMLElement>} Kept from call to call, so that a cursor glides. */
  #markers = new Map();
  #grid;
  #field;

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {HTMLElement} field
   */
  constructor(grid, field) {
    this.#grid = grid;
    this.#field = field;
  }

  /** @param {Cursor[]} cursors */
  show(cursors) {
    const onBoard = cursors.filter((cursor) => this.#grid.contains(cursor));
    for (const [id, marker] of this.#markers) {
      if (!onBoard.some((cursor) => cursor.id === id)) {
        marker.remove();
        this.#markers.delete(id);
      }
    }
    for (const cursor of onBoard) {
      const marker = this.#markers.get(cursor.id) ?? this.#addMarker(cursor.id);
      marker.replaceChildren(el("span", { class: "minefield-teammate-name" }, cursor.name));
      marker.style.setProperty("--colour", `var(--player-${cursor.index % PLAYER_COLOURS})`);
      // The name goes on the side where the board has room for it.
      marker.classList.toggle("name-below", cursor.y < 2);
      marker.classList.toggle("name-leftward", cursor.x > this.#grid.width / 2);
      placeMarker(marker, cursor);
    }
  }

  /** @param {string} id */
  #addMarker(id) {
    const marker = el("div", {
      class: "minefield-marker minefield-teammate",
      "aria-hidden": "true",
    });
    this.#markers.set(id, marker);
    this.#field.append(marker);
    return marker;
  }
}
