import { setChildren } from "./dom.js";

/**
 * Keeps one row for each key, so that a redraw disturbs neither focus nor a click in progress.
 * @template {{ element: HTMLElement, destroy?(): void }} Row
 */
export class KeyedList {
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #makeRow;

  /**
   * @param {HTMLElement} element
   * @param {(key: string) => Row} makeRow
   */
  constructor(element, makeRow) {
    this.element = element;
    this.#makeRow = makeRow;
  }

  /**
   * Shows the rows of these keys, in this order, and returns them.
   * @param {string[]} keys
   */
  show(keys) {
    const before = this.#rows;
    this.#rows = new Map(keys.map((key) => [key, before.get(key) ?? this.#makeRow(key)]));
    for (const [key, row] of before) {
      if (!this.#rows.has(key)) {
        row.destroy?.();
      }
    }
    const rows = [...this.#rows.values()];
    setChildren(this.element, ...rows.map((row) => row.element));
    return rows;
  }
}
