/** What a board with other rules can lay over the widget, for the type checker. */

/**
 * @import { Cell } from "./grid.js"
 * @typedef {"open" | "flag" | "chord"} Meaning
 *
 * @typedef {object} Layer
 * @property {HTMLElement} element It covers the cells, under the marks and the cursors.
 * @property {() => void} update Some faces have changed.
 * @property {(cell: Cell | null) => void} pointAt By mouse, key cursor or finger.
 * @property {(cell: Cell) => Cell[] | undefined} regionOf The cells that a clue looks at.
 * @property {(cell: Cell) => string[]} describe What a screen reader says after the face.
 * @property {(meaning: Meaning, cell: Cell) => boolean} takes If it does, the gesture is no move.
 */

export {};
