/** What the player knows of each cell. */

/**
 * @typedef {number | "?" | `${number}` | `${number} ${string}`} Shown
 *   What an open cell shows. Only a puzzle has "?", and lists such as "1 2".
 * @typedef {Shown | "closed" | "flag" | "pending" | "mine" | "detonated" | "wrong-flag"} Face
 *   "pending" is an open that is on its way to the server.
 * @typedef {{ x: number, y: number }} Cell
 */

/**
 * @param {Cell | null} one
 * @param {Cell | null} other
 */
export function sameCell(one, other) {
  return one?.x === other?.x && one?.y === other?.y;
}

/**
 * @param {Face | "question" | "hovered"} face
 * @returns {face is Shown}
 */
export function isOpen(face) {
  return typeof face === "number" || /^[\d?]/.test(face);
}

export class Grid {
  width = 0;
  height = 0;
  /** A puzzle is small, and its numbers need not count their neighbours. */
  isPuzzle = false;
  /** Rows and columns have changed places, which changes nothing of the classic rules. */
  turned = false;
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

  turn() {
    const { width, height } = this;
    const faces = this.#faces;
    const moved = (/** @type {number} */ index) =>
      (index % width) * height + Math.floor(index / width);
    this.#faces = [...faces];
    faces.forEach((face, index) => {
      this.#faces[moved(index)] = face;
    });
    this.#questions = new Set([...this.#questions].map(moved));
    this.width = height;
    this.height = width;
    this.turned = !this.turned;
  }

  /**
   * From the game's coordinates to the screen's, or back.
   * @template {Cell} Placed
   * @param {Placed} cell
   * @returns {Placed}
   */
  across(cell) {
    return this.turned ? { ...cell, x: cell.y, y: cell.x } : cell;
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
    const face = this.#faces[index];
    if (face === 0 && this.isPuzzle) {
      // Under some rules a 0 has mines around it, so it is written out.
      return "0";
    }
    return this.#questions.has(index) ? "question" : face;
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
