import { counted } from "./common.js";
import { play } from "./play.js";
import { result } from "./result.js";
import { settings } from "./settings.js";

/** @param {string} id A board that is not named after a level goes by its id. */
function boardName(id) {
  return settings.levels[id] ?? id.charAt(0).toUpperCase() + id.slice(1);
}

/** @param {number} mistakes */
function minesHit(mistakes) {
  return mistakes ? play.mistakes(mistakes) : "no mine hit";
}

/** @param {number} days */
function dayCount(days) {
  return counted(days, "day", "days");
}

/** @param {number} milliseconds */
function timeLeft(milliseconds) {
  const minutes = Math.max(1, Math.ceil(milliseconds / 60_000));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const dailies = {
  title: "Daily challenges",
  todayTitle: "Today’s dailies",
  missing: "There is no such daily",
  noSuchBoard: (/** @type {string[]} */ ids) =>
    `That day’s boards are ${new Intl.ListFormat("en").format(ids.map(boardName))}.`,
  boardName,
  board: (/** @type {import("../net/protocol.js").Shape} */ shape) =>
    [shape.variant, settings.size(shape)].filter(Boolean).join(" · "),
  dailyName: (/** @type {string} */ id) => `Daily ${boardName(id)}`,
  cardFailed: "They did not load.",
  previousDay: "Previous day",
  nextDay: "Next day",
  status: {
    open: (/** @type {number} */ leftMs) => `New boards in ${timeLeft(leftMs)}`,
    overtime: (/** @type {number} */ leftMs) => `Last attempts close in ${timeLeft(leftMs)}`,
    archived: () => "In the archive",
  },
  unfinished: (/** @type {string} */ id) =>
    `Yesterday’s ${boardName(id)} attempt counts if you finish it by 00:30 UTC.`,
  finishers: (/** @type {number} */ count) =>
    count ? `${counted(count, "player", "players")} cleared it` : "Nobody has cleared it",
  play: "Play",
  resume: "Resume",
  practise: "Play unranked",
  closed: "Closed",
  /** @type {Record<string, string>} */
  states: { ...play.states, playing: "Under way", resigned: "Given up" },
  rank: (/** @type {number} */ rank, /** @type {number} */ total) =>
    `${result.place(rank)} of ${total}`,
  rankFailed: "Your result is saved. Your rank will show when the server answers.",
  minesHit,
  ownResult: (/** @type {string} */ time, /** @type {number} */ mistakes) =>
    `${time}, ${minesHit(mistakes)}`,
  streak: {
    length: (/** @type {number} */ days) => `${days}-day streak`,
    none: "No streak yet",
    start: "Clear any of today’s boards to start one.",
    keep: "Clear a board today to keep it.",
    safe: "You have cleared a board today.",
    best: (/** @type {number} */ days) => `Best: ${dayCount(days)}.`,
  },
  calendar: {
    title: "Calendar and archive",
    previous: "Previous month",
    next: "Next month",
    failed: "The calendar did not load.",
    hint: "A dot for each board you cleared, a ring for each you tried. Past days can be played unranked.",
    day: (/** @type {string} */ day, /** @type {number} */ cleared, /** @type {number} */ tried) =>
      tried ? `${day}: ${cleared} cleared of ${tried} tried` : day,
  },
  table: {
    title: "Leaderboard",
    board: "Board",
    accounts: "Accounts only",
    flagless: "No flag placed",
    rank: "Rank",
    player: "Player",
    time: "Time",
    mistakes: "Mines hit",
    none: "–",
    replay: "Watch the replay",
    toOwnPage: "Go to your page",
    unlisted: "You are off the tables. Your line shows the rank that you would have.",
    leftOut: "The filters leave you out. Your line shows the rank that you would have.",
    empty: "Nobody has cleared this board yet. The first place is free.",
    emptyArchive: "Nobody cleared this board on its day.",
    emptyFiltered: "Nobody matches these filters.",
    emptyPage: "The table ends before this page.",
  },
  live: { on: "Live", lost: "Reconnecting…", failed: "The table did not load." },
  histogram: {
    title: (/** @type {string} */ id) => `${boardName(id)} times`,
    slower: "slower",
    description: (/** @type {number} */ total, /** @type {string | null} */ own) =>
      `A histogram of ${counted(total, "time", "times")}.${own ? ` Yours is ${own}.` : ""}`,
    bar: (/** @type {string} */ span, /** @type {number} */ count) =>
      `${span}: ${counted(count, "player", "players")}`,
    span: (/** @type {string} */ from, /** @type {string} */ until) => `${from} to ${until}`,
  },
  share: {
    button: "Share your result",
    detail: "It gives nothing away about the board.",
    copy: "Copy",
    copied: "Result copied",
    heading: (/** @type {string} */ id, /** @type {string} */ date) =>
      `Minearena daily ${boardName(id)}, ${date}`,
    time: (/** @type {string} */ time) => `Cleared in ${time.includes(":") ? time : `${time} s`}`,
    flagless: "no flags",
  },
  attempt: {
    start: "Start",
    ranked: "You have one attempt. The clock starts at once, and runs on if you leave.",
    unranked: "This board is from the archive. Play it as often as you like.",
    rules: [
      "Everyone gets the same board and the same opening.",
      "Reasoning alone can finish it: you never have to guess.",
      "A mine freezes you: 3 s, then 6 s, and so on.",
    ],
    puzzleRules: [
      "Everyone gets the same puzzle, with the same cells open.",
      "Reasoning alone can finish it, so any guess counts as a mine.",
      "A mine or a guess freezes you: 3 s, then 6 s, and so on.",
    ],
    giveUp: "Give up",
    giveUpQuestion: "Give up this board?",
    giveUpDetail: "It is your one attempt, so you cannot start it again.",
    giveUpArchive: "You can start it again afterwards.",
    refused: "This board could not be started",
    leaderboard: "See the leaderboard",
    again: "Play again",
    next: (/** @type {string} */ id) => `Next: ${boardName(id)}`,
    noEntry: "Only a cleared board goes on the leaderboard.",
    dayOver: {
      title: "That day is over",
      detail: "Its boards join the archive at 00:30 UTC, once the last attempts have closed.",
    },
  },
};
