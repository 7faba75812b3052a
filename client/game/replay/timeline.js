/**
 * A replay's boards and players at any position, which is a count of steps taken. Each change of
 * a cell is kept with the face that it replaced, so going back costs no more than going on.
 */

import { applyChange } from "../room/faces.js";

/**
 * @import { Face } from "../room/faces.js"
 * @import { RecapDocument, ReplayDocument, Status } from "../../net/schema.js"
 *
 * @typedef {Omit<RecapDocument, "moments"> & Partial<ReplayDocument>} Shown
 *   One game, or several attempts at a board that were joined into a race.
 */

export class Timeline {
  position = 0;
  /** @type {Face[][]} One for each seat, or one for all. */
  boards;
  /** @type {number[]} For each board, a number that changes whenever the board does. */
  versions;
  /** @type {{ cells: number[], before: Face[], after: Face[] }} */
  #changes = { cells: [], before: [], after: [] };
  /** For each position, how many changes lead up to it. */
  #changesUpTo = [0];
  /** @type {{ position: number, status: Status }[][]} For each seat. */
  #statuses;
  /** @type {number[][]} For each seat, the indexes of the steps that are its clicks. */
  #clicks;

  /** @param {Shown} replay */
  constructor(replay) {
    const { width, height } = replay.settings;
    /** @type {Face[]} */
    const opening = Array(width * height).fill("closed");
    applyChange(opening, width, { cells: replay.opening, flagged: replay.opening_flags });
    this.replay = replay;
    const length = replay.one_board ? 1 : replay.players.length;
    this.boards = Array.from({ length }, () => [...opening]);
    this.versions = this.boards.map(() => 0);
    this.#statuses = replay.statuses.map((status) => [{ position: 0, status }]);
    this.#clicks = replay.players.map(() => []);
    this.#index();
  }

  /** @param {number} position */
  seek(position) {
    const { cells, before, after } = this.#changes;
    while (this.position < position) {
      const faces = this.#touchBoardOf(this.position);
      const end = this.#changesUpTo[this.position + 1];
      for (let change = this.#changesUpTo[this.position]; change < end; change += 1) {
        faces[cells[change]] = after[change];
      }
      this.position += 1;
    }
    while (this.position > position) {
      this.position -= 1;
      const faces = this.#touchBoardOf(this.position);
      const first = this.#changesUpTo[this.position];
      for (let change = this.#changesUpTo[this.position + 1] - 1; change >= first; change -= 1) {
        faces[cells[change]] = before[change];
      }
    }
  }

  /** @param {number} timeMs */
  positionAt(timeMs) {
    return countLeading(this.replay.steps, (step) => step.time_ms <= timeMs);
  }

  /** @param {number} seat */
  statusOf(seat) {
    return this.#statusEntry(seat).status;
  }

  /**
   * When a player's status last changed: for one who has stopped, their time.
   * @param {number} seat
   */
  statusSinceMs(seat) {
    return this.replay.steps[this.#statusEntry(seat).position - 1]?.time_ms ?? 0;
  }

  /** @param {number} seat */
  lastClickOf(seat) {
    const clicks = this.#clicks[seat];
    const made = countLeading(clicks, (index) => index < this.position);
    return made ? this.replay.steps[clicks[made - 1]].click : undefined;
  }

  /** @param {number} seat */
  #statusEntry(seat) {
    const history = this.#statuses[seat];
    return history[countLeading(history, ({ position }) => position <= this.position) - 1];
  }

  /** @param {number} stepIndex */
  #boardOf(stepIndex) {
    return this.replay.one_board ? 0 : (this.replay.steps[stepIndex].click?.[0] ?? 0);
  }

  /** @param {number} stepIndex */
  #touchBoardOf(stepIndex) {
    const board = this.#boardOf(stepIndex);
    this.versions[board] += 1;
    return this.boards[board];
  }

  #index() {
    const { cells, before, after } = this.#changes;
    const older = this.boards.map((faces) => [...faces]);
    const newer = this.boards.map((faces) => [...faces]);
    this.replay.steps.forEach((step, index) => {
      const board = this.#boardOf(index);
      const change = { cells: step.cells ?? [], flagged: step.flagged, unflagged: step.unflagged };
      for (const cell of applyChange(newer[board], this.replay.settings.width, change)) {
        cells.push(cell);
        before.push(older[board][cell]);
        after.push(newer[board][cell]);
        older[board][cell] = newer[board][cell];
      }
      this.#changesUpTo.push(cells.length);
      if (step.click) {
        this.#clicks[step.click[0]].push(index);
      }
      for (const status of step.statuses ?? []) {
        this.#statuses[status.seat].push({ position: index + 1, status });
      }
    });
  }
}

/**
 * How many items pass a test, in a list where all that pass come first.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} passes
 */
export function countLeading(items, passes) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
