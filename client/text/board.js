/** What the board says to a screen reader. */

/** @type {Record<string, string>} */
const KEY_LABELS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/** @type {Record<string, string>} */
const LOOKS = {
  "?": "safe, no clue",
  closed: "closed",
  question: "question mark",
  flag: "flag",
  pending: "opening",
  mine: "mine",
  detonated: "detonated mine",
  "wrong-flag": "wrong flag",
};

/** @type {Record<import("../board/marks.js").MarkKind, string>} */
const MARKS = {
  area: "highlighted",
  clue: "marked as a clue",
  safe: "marked safe",
  mine: "marked as a mine",
  guess: "marked as a guess",
  chance: "percent chance of a mine",
};

const DIRECTIONS = [
  ["up left", "up", "up right"],
  ["left", "here", "right"],
  ["down left", "down", "down right"],
];

/**
 * @param {number} right
 * @param {number} down
 */
function direction(right, down) {
  const vertical = down && `${Math.abs(down)} ${down < 0 ? "up" : "down"}`;
  const horizontal = right && `${Math.abs(right)} ${right < 0 ? "left" : "right"}`;
  return DIRECTIONS[down + 1]?.[right + 1] ?? [vertical, horizontal].filter(Boolean).join(" ");
}

export const BOARD_TEXT = {
  role: "Minesweeper board",
  /** @type {(width: number, height: number) => string} */
  name: (width, height) => `Minefield, ${width} columns by ${height} rows`,
  /** @type {(look: number | string) => string} */
  look: (look) => (look === 0 ? "empty" : (LOOKS[look] ?? String(look).replaceAll(" ", " and "))),
  /** @type {(kind: keyof typeof MARKS, label?: string) => string} */
  mark: (kind, label) => (label ? `${MARKS[kind]} ${label}` : MARKS[kind]),
  /** @type {(look: string, x: number, y: number) => string} */
  cell: (look, x, y) => `${look}, row ${y + 1}, column ${x + 1}`,
  /** @type {(look: string, right: number, down: number) => string} */
  neighbour: (look, right, down) => `${direction(right, down)}: ${look}`,
  /** @type {(command: string, keys: readonly string[]) => string} */
  keyHelp: (command, keys) => `${command}: ${keys.join(" or ")}.`,
};

/** @type {Record<import("../board/keys.js").Command, string>} */
export const COMMAND_TEXT = {
  open: "Open",
  flag: "Flag",
  chord: "Chord",
  up: "Cursor up",
  down: "Cursor down",
  left: "Cursor left",
  right: "Cursor right",
  describe: "Speak the neighbours",
  restart: "Restart",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  zoomFit: "Show the whole board",
};

/**
 * What is printed on a key.
 * @param {string} key
 */
export function keyLabel(key) {
  return KEY_LABELS[key] ?? key;
}
