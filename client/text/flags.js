import { bots } from "./bots.js";
import { counted } from "./common.js";

export const flags = {
  title: "Flags",
  pitch: "Take turns to hunt for mines. The first to find 26 wins.",
  playBot: "Play a bot",
  playFriend: "Play a friend",
  play: "Play Flags",
  strength: {
    label: "The bot’s strength",
    options: bots.strengths,
  },
  turnClock: { label: "Seconds for a turn", hint: "Miss three turns in a row, and you lose." },
  rules: [
    "A mine scores, and you go again",
    "A safe cell ends your turn, and helps your rival",
    "One 5 × 5 bomb each, for when you are behind",
    "The first to 26 of the 51 mines wins",
  ],
  secondsATurn: (/** @type {number} */ seconds) => `${seconds} s for a turn`,
  score: "Score",
  firstTo: (/** @type {number} */ mines) => `First to ${mines}`,
  minesOf: (/** @type {string} */ name) => `Mines found by ${name}`,
  foundBy: (/** @type {string} */ name) => `found by ${name}`,
  lastMoveOf: (/** @type {string} */ name) => `last move of ${name}`,
  turnTime: "Time left for this turn",
  length: "Length of the game",
  yourTurn: "Your turn",
  goal: "Look for mines. Each one scores, and you go again.",
  turnOf: (/** @type {string} */ name) => `${name} to move`,
  missed: (/** @type {number} */ turns) => `${counted(turns, "turn", "turns")} missed`,
  bomb: {
    arm: "Bomb",
    drop: "Drop it here",
    held: "Has a bomb",
    spent: "Bomb used",
    notBehind: "Only when you are behind",
    notYourTurn: "On your turn",
    ready: "Press B to aim",
    aimByMouse: "Click or press Enter to drop it. Escape puts it away.",
    aimByTouch: "Then tap to aim",
  },
  news: {
    /** @type {(x: number, y: number) => string} */
    place: (x, y) => `row ${y + 1}, column ${x + 1}`,
    /** @type {(name: string, place: string) => string} */
    found: (name, place) => `${name} found a mine at ${place}.`,
    /** @type {(name: string, place: string) => string} */
    safe: (name, place) => `${name} opened a safe cell at ${place}.`,
    /** @type {(name: string, place: string, mines: number) => string} */
    bombed: (name, place, mines) =>
      `${name} bombed ${place}, and found ${counted(mines, "mine", "mines")}.`,
    late: (/** @type {string} */ name) => `${name} ran out of time.`,
    /** @type {(name: string, mines: number) => string} */
    has: (name, mines) => `${name} ${mines}`,
  },
};
