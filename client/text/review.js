import { formatTime } from "../ui/format.js";

/** @param {[number, number]} cell */
const place = ([x, y]) => `Row ${y + 1}, column ${x + 1}`;

export const review = {
  /** On the game's clock. A bare number of seconds would not read as a time. */
  moment: (/** @type {number} */ ms) =>
    ms < 60_000 ? `0:${formatTime(ms).padStart(2, "0")}` : formatTime(ms),
  title: "Review",
  thisMove: "Review of this move",
  loading: "Reviewing the game…",
  none: "This game has no review",
  failed: "No review right now",
  noMoves: "No moves to review",
  noMovesDetail: "No cell was opened on this board.",
  player: "Player to review",
  next: "Next move",
  last: "Last move",
  verdicts: {
    first: "First click",
    proved: "Proved",
    forced: "Forced guess",
    needless: "Needless guess",
    mine: "Provable mine",
    unknown: "Unknown",
  },
  reasons: {
    first: "There was nothing to go on yet.",
    proved: "The numbers show that it is safe.",
    forced: "A guess could not be avoided here.",
    needless: "",
    mine: "The numbers show that it opens a mine.",
    unknown: "This position has too many layouts to count.",
  },
  others: {
    flag: { title: "Flag", detail: "It is on a mine." },
    wrongFlag: { title: "Wrong flag", detail: "There is no mine under it." },
    unflag: { title: "Flag removed", detail: "Flags are notes: they prove nothing." },
    nothing: { title: "Wasted click", detail: "It changes nothing." },
  },
  hit: "Hits a mine",
  refused: "Refused",
  safety: (/** @type {string} */ percent) => `${percent}% safe.`,
  safeCell: (/** @type {[number, number]} */ cell) => `${place(cell)} (ringed) is certainly safe.`,
  pattern: (/** @type {string} */ name) => `Missed pattern: ${name}.`,
  counterExample: "The diamonds are a layout that fits every number and has a mine there.",
  practise: "Practise the pattern",
  tryAgain: "Try again from here",
  playBoard: "Play this board",
  mistakes: (/** @type {number} */ count) => (count === 1 ? "1 mistake" : `${count} mistakes`),
  previousMistake: "Previous mistake",
  nextMistake: "Next mistake",
  odds: {
    toggle: "Odds",
    legend: "Chance of a mine, in percent. A ring is safe, a diamond a mine.",
    elsewhere: (/** @type {string} */ percent) => `Unmarked cells: ${percent}%.`,
    unknown: "Too many layouts to count: no odds for this position.",
    loading: "Counting layouts…",
    over: "Step back to see the odds.",
  },
  proved: (/** @type {string} */ share) => `${share} of moves proved`,
  showNext: (/** @type {string} */ verdict) => `Show the next: ${verdict}`,
  time: {
    title: "Where the time went",
    uses: {
      simple: "Easy opens",
      patterns: "Patterns",
      guesses: "Guesses",
      flags: "Flags",
      wasted: "Wasted clicks",
      frozen: "Frozen",
      idle: "After the last click",
    },
    seconds: (/** @type {number} */ ms) => `${(ms / 1000).toFixed(1)} s`,
    pauses: "Longest pauses",
    pause: (/** @type {string} */ lasted, /** @type {string} */ at) => `${lasted} at ${at}`,
  },
  clicks: {
    title: "Clicks",
    made: "Made",
    bbbv: "3BV",
    zini: "ZiNi",
    uses: { opens: "Opens", chords: "Chords", flags: "Flags", wasted: "Wasted" },
    against: (/** @type {number} */ extra) =>
      extra > 0
        ? `${extra} more than ZiNi, the count of a thrifty player who knows the board.`
        : "No more than ZiNi, the count of a thrifty player who knows the board.",
    unfinished: "3BV and ZiNi are for clearing the whole board alone.",
  },
  race: {
    title: "Where it was won",
    show: "Show that moment",
    /** @type {Record<string, (winner: Node, rival: Node, at: string) => (Node | string)[]>} */
    causes: {
      pace: (winner, rival, at) => [
        winner,
        " went ahead of ",
        rival,
        ` at ${at}, and stayed there.`,
      ],
      mistake: (winner, rival, at) => [
        rival,
        ` slipped at ${at}, and `,
        winner,
        " went ahead for good.",
      ],
      resigned: (winner, rival, at) => [
        rival,
        ` resigned at ${at}, which left it to `,
        winner,
        ".",
      ],
    },
  },
};
