/** @import { Size } from "../net/protocol.js" */

import { counted } from "./common.js";

export const settings = {
  /** @type {Record<string, string>} */
  modes: {
    race: "Race",
    shared: "Clear together",
    solo: "Solo",
    duel: "Rated duel",
    daily: "Daily",
    archive: "Past daily",
    challenge: "Challenge",
    practice: "Practice",
    imported: "Imported",
  },
  /** @type {Record<string, string>} */
  levels: {
    beginner: "Beginner",
    classic: "Classic",
    intermediate: "Intermediate",
    expert: "Expert",
    evil: "Evil",
    custom: "Custom",
  },
  mode: "Mode",
  board: "Board",
  width: "Width",
  height: "Height",
  mines: "Mines",
  more: "More settings",
  noGuess: { label: "No guessing", hint: "Reasoning alone can finish the board." },
  grade: {
    label: "Reasoning needed",
    hint: "A chosen grade makes the game unranked.",
    options: { any: "Any", easy: "Easy", medium: "Medium", hard: "Hard" },
  },
  strict: { label: "Strict", hint: "A move that was not proved costs what a mine does." },
  hints: { label: "Hints", hint: "They are counted. Unranked." },
  goOn: { label: "Go on after a mine", hint: "It freezes you: 3 s, then 6 s, and so on." },
  firstClick: {
    label: "First click",
    options: { blind: "May be a mine", safe: "Safe", opening: "An opening" },
  },
  competitive: { label: "Play for points", hint: "1 for each cell you open, 20 off for a mine." },
  lives: { label: "Team lives" },
  bestOf: { label: "Best of", hint: "With 1, the score runs on." },
  grace: { label: "Seconds to finish", hint: "For the others, once someone has won." },
  openBoards: { label: "Open boards", hint: "Everyone sees every board. Unranked." },
  seed: { label: "Seed", hint: "Picks the next board. Unranked." },
  randomSeed: "Random",
  seedIsSet: "Set",
  useRandomSeed: "Use a random board",
  size: (/** @type {Size} */ { width, height, mines }) =>
    `${width} × ${height}, ${counted(mines, "mine", "mines")}`,
  facts: {
    noGuess: "No guessing",
    freeze: "A mine freezes you",
    out: "A mine puts you out",
    points: "For points",
    openBoards: "Open boards",
    typedSeed: "Chosen seed",
    setBoard: "A board from an earlier game",
    strict: "Strict: a guess counts as a mine",
    hints: "Hints",
    grade: (/** @type {string} */ grade) => `Needs ${grade} reasoning`,
    lives: (/** @type {number} */ lives) => counted(lives, "life", "lives"),
    bestOf: (/** @type {number} */ games) => `Best of ${games}`,
    grace: (/** @type {number} */ seconds) => `${seconds} s to finish after the winner`,
  },
};
