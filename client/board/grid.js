/** What the player knows of each cell. */

/**
 * @typedef {number | "closed" | "flag" | "pending" | "mine" | "detonated" | "wrong-flag"} Face
 *   A number, 0 to 8, is an open cell. "pending" is an open that is on its way to the server.
 * @typedef {{ x: number, y: number }} Cell
 */

/**
 * @param {Cell | null} one
 * @param {Cell | null} other
 */
export function sameCell(one, other) {
  return one?.x === other?.x && one?.y === other?.y;
}

export class Grid {
  width = 0;
  height = 0;
  /** @type {Face[]} */
  #faces = [];
  /** @type {Set<number>} */
  #questions = new Set();

  /**
   * @param {number} width
   * @param {number} height
   */
  reset(width, height) {
    this.width = width;
    this.height = height;
    this.#faces = new Array(width * height).fill("closed");
    this.clearQuestions();
  }

  /** @param {Cell} cell */
  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Cell} cell */
  faceAt(cell) {
    return this.#faces[this.#indexOf(cell)];
  }

  /**
   * @param {Cell} cell
   * @param {Face} face
   */
  setFace(cell, face) {
    const index = this.#indexOf(cell);
    this.#faces[index] = face;
    if (face !== "closed") {
      this.#questions.delete(index);
    }
  }

  /**
   * The face, or the question mark that the player put on it.
   * @param {Cell} cell
   * @returns {Face | "question"}
   */
  lookAt(cell) {
    const index = this.#indexOf(cell);
    return this.#questions.has(index) ? "question" : this.#faces[index];
  }

  /** @param {Cell} cell */
  toggleQuestion(cell) {
    const index = this.#indexOf(cell);
    if (!this.#questions.delete(index) && this.#faces[index] === "closed") {
      this.#questions.add(index);
    }
  }

  clearQuestions() {
    this.#questions.clear();
  }

  /**
   * In reading order.
   * @param {Cell} cell
   */
  neighbours(cell) {
    const square = [-1, 0, 1].flatMap((down) =>
      [-1, 0, 1].map((right) => ({ x: cell.x + right, y: cell.y + down })),
    );
    return square.filter((other) => this.contains(other) && !sameCell(other, cell));
  }

  /** @param {Cell} cell */
  #indexOf(cell) {
    if (!this.contains(cell)) {
      throw new RangeError(`(${cell.x}, ${cell.y}) is off the ${this.width}x${this.height} board`);
    }
    return cell.y * this.width + cell.x;
  }
}
