/** Tints, outlines and short labels on cells, for hints, lessons and reviews. */

import { el, setText } from "../ui/dom.js";
import { placeMarker } from "./marker.js";

/**
 * @typedef {"area" | "clue" | "safe" | "mine" | "guess" | "chance"} MarkKind
 *   Each has a shape of its own in board.css, so none depends on colour.
 *
 * @typedef {object} Mark
 * @property {number} x
 * @property {number} y
 * @property {MarkKind} kind
 * @property {string} [label] Up to three characters.
 * @property {number} [strength] From 0 to 1: how deep the tint of a "chance" is.
 */

export class Marks {
  /** @type {Map<string, HTMLElement>} Kept from call to call, as most stay where they are. */
  #markers = new Map();
  /** @type {Mark[]} */
  #marks = [];
  #field;

  /** @param {HTMLElement} field */
  constructor(field) {
    this.#field = field;
  }

  /** @param {Mark[]} marks */
  show(marks) {
    const earlier = this.#markers;
    this.#markers = new Map();
    this.#marks = marks;
    for (const mark of marks) {
      const key = `${mark.x} ${mark.y} ${mark.kind}`;
      const marker = this.#markers.get(key) ?? earlier.get(key) ?? this.#addMarker(mark);
      earlier.delete(key);
      this.#markers.set(key, marker);
      setText(marker, mark.label ?? "");
      marker.style.setProperty("--strength", String(mark.strength ?? 0));
    }
    for (const marker of earlier.values()) {
      marker.remove();
    }
  }

  /** @param {import("./grid.js").Cell} cell */
  at({ x, y }) {
    return this.#marks.filter((mark) => mark.x === x && mark.y === y);
  }

  /** @param {Mark} mark */
  #addMarker(mark) {
    const marker = el("div", {
      class: "minefield-marker minefield-mark",
      "data-kind": mark.kind,
      "aria-hidden": "true",
    });
    placeMarker(marker, mark);
    this.#field.append(marker);
    return marker;
  }
}
