/** Over a board: who opened each cell first, as a colour and as a mark at the cell's edge. */

import { svg } from "../../ui/dom.js";
import { tint } from "../../ui/player.js";

/**
 * @import { BoardWidget } from "../../board/board.js"
 * @import { Snapshot } from "../../net/schema.js"
 * @typedef {NonNullable<Snapshot["common"]>[number]} CommonCell
 */

/** A cell's side, in the drawing's units. */
const SIDE = 20;
/** From a cell's top left corner. They keep to its edges, clear of the number. */
const MARKS = [
  "m1 1h5.5l-5.5 5.5z",
  "m5 17h10v1.4h-10z",
  "m14.5 2h3.5v3.5h-3.5z",
  "m2 16a2 2 0 1 0 4 0a2 2 0 1 0-4 0z",
  "m19 19h-5.5l5.5-5.5z",
  "m1.4 5h1.6v10h-1.6z",
  "m16 1.4l2.6 2.6-2.6 2.6-2.6-2.6z",
  "m5 1.4h10v1.6h-10z",
  "m4 13.4l2.6 2.6-2.6 2.6-2.6-2.6z",
  "m17 5h1.6v10h-1.6z",
  "m2 4a2 2 0 1 0 4 0a2 2 0 1 0-4 0z",
  "m2 14.5h3.5v3.5h-3.5z",
  "m19 1v5.5l-5.5-5.5z",
  "m1 19h5.5l-5.5-5.5z",
  "m2 2h3.5v3.5h-3.5z",
];

export class Tints {
  /** @type {Map<string | null, number>} How many cells each player opened first. */
  counts = new Map();
  #washes;
  #marks;
  #seating;
  /** @type {Map<string, { wash: SVGElement, mark: SVGElement, corners: string[] }>} */
  #owners = new Map();
  /** @type {Set<string>} */
  #known = new Set();

  /**
   * @param {BoardWidget} widget
   * @param {{ width: number, height: number }} size
   * @param {string[]} seating
   */
  constructor(widget, { width, height }, seating) {
    const attributes = { viewBox: `0 0 ${width * SIDE} ${height * SIDE}`, "aria-hidden": "true" };
    this.#seating = seating;
    this.#washes = svg("svg", { class: "tints washes", ...attributes });
    this.#marks = svg("svg", { class: "tints marks", ...attributes });
    for (const { style } of [this.#washes, this.#marks]) {
      style.setProperty("--across", String(width));
      style.setProperty("--down", String(height));
    }
    widget.field.querySelector("canvas")?.after(this.#washes, this.#marks);
  }

  /** @param {CommonCell[]} cells One that is here already changes nothing. */
  add(cells) {
    /** @type {Set<string>} */
    const gainers = new Set();
    for (const [x, y, , first] of cells) {
      const corner = `M${x * SIDE} ${y * SIDE}`;
      if (!this.#known.has(corner)) {
        this.#known.add(corner);
        this.counts.set(first, (this.counts.get(first) ?? 0) + 1);
        if (first !== null) {
          gainers.add(first);
          this.#owner(first).corners.push(corner);
        }
      }
    }
    for (const player of gainers) {
      const { wash, mark, corners } = this.#owner(player);
      const shape = markOf(this.#seating.indexOf(player));
      wash.setAttribute("d", corners.map((at) => `${at}h${SIDE}v${SIDE}h-${SIDE}z`).join(""));
      mark.setAttribute("d", corners.map((at) => at + shape).join(""));
    }
  }

  destroy() {
    this.#washes.remove();
    this.#marks.remove();
  }

  /** @param {string} player */
  #owner(player) {
    let owner = this.#owners.get(player);
    if (!owner) {
      const seat = this.#seating.indexOf(player);
      owner = { wash: tint(svg("path"), seat), mark: tint(svg("path"), seat), corners: [] };
      this.#owners.set(player, owner);
      this.#washes.append(owner.wash);
      this.#marks.append(owner.mark);
    }
    return owner;
  }
}

/**
 * A cell as the map shows it, for a legend.
 * @param {number | null} seat Null for the opening that everyone was given.
 */
export function swatch(seat) {
  const attributes = { class: "swatch", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" };
  return seat === null
    ? svg("svg", attributes)
    : tint(svg("svg", attributes, svg("path", { d: `M0 0${markOf(seat)}` })), seat);
}

/**
 * There is one mark fewer than there are colours, so no two seats have both in common.
 * @param {number} seat
 */
function markOf(seat) {
  return MARKS[Math.max(0, seat) % MARKS.length];
}
