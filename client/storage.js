/**
 * One remembered value. A browser that refuses storage just forgets it.
 * @template T
 */
export class Stored {
  #area;
  #key;

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} name
   */
  constructor(area, name) {
    this.#area = area;
    this.#key = `minearena.${name}`;
  }

  /** @returns {T | null} */
  read() {
    try {
      return JSON.parse(window[this.#area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {T | null} value */
  write(value) {
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(value));
    } catch {
      // Storage is blocked or full.
    }
  }
}
