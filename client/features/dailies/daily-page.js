/** A day's boards and leaderboards, at /daily, /daily/DATE and /daily/DATE/CHALLENGE. */

import { navigate, redirect, setTitle } from "../../shell/router.js";
import { el, setText } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { boardTile } from "./board-tile.js";
import { calendar } from "./calendar.js";
import { addDays, formatDay, watchDay } from "./days.js";
import { Leaderboard } from "./leaderboard.js";
import { loadDay } from "./load-day.js";
import { shareButton } from "./share.js";
import { dailies as text } from "./text.js";
import { unfinishedLink } from "./today-card.js";

/**
 * @import { ChallengeView, DayView, Streak } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 */

/** @param {Visit} visit */
export function mount(visit) {
  setTitle(text.title);
  loadDay(visit, (day, daily) => show(visit, day, daily));
}

/**
 * @param {Visit} visit
 * @param {DayView} day
 * @param {ChallengeView} picked
 */
function show(visit, day, picked) {
  const tiles = new Map(day.challenges.map((daily) => [daily.id, boardTile(day, daily)]));
  const leaderboard = new Leaderboard(day, picked.id, visit, (challenge, { total, you, held }) =>
    tiles.get(challenge)?.show(total, you, held),
  );
  const previous = dayButton(text.previousDay, addDays(day.date, -1));
  const next = dayButton(text.nextDay, addDays(day.date, 1));
  previous.classList.add("backwards");
  previous.disabled = true;
  next.disabled = day.date === day.today;
  const month = calendar(day.date, (firstDate) => {
    previous.disabled = day.date <= firstDate;
  });
  const status = el("span");
  const date = el("time", { datetime: day.date }, formatDay(day.date));
  const titles = [el("h1", {}, text.title), el("p", { class: "muted" }, date, status)];
  const unfinished = day.unfinished.filter((mark) => mark.date !== day.date);
  const hasResult = day.challenges.some(({ attempt }) => attempt?.game);
  const cards = [hasResult && shareButton(day.date), leaderboard.summary, streakCard(day.streak)];
  visit.root.replaceChildren(
    el(
      "div",
      { class: "page daily" },
      el("header", { class: "daily-head" }, el("div", {}, ...titles), previous, next),
      ...unfinished.map((mark) => el("p", { class: "daily-unfinished" }, unfinishedLink(mark))),
      el("ul", { class: "board-tiles" }, ...[...tiles.values()].map((tile) => tile.element)),
      el(
        "div",
        { class: "table-and-cards" },
        leaderboard.element,
        el("div", { class: "stack" }, ...cards, month),
      ),
    ),
  );
  const showAfresh = () => redirect(location.pathname + location.search);
  watchDay(day, visit.signal, showAfresh, (leftMs) =>
    setText(status, describeStatus(day.status, leftMs)),
  );
}

/**
 * @param {string} label
 * @param {string} date
 */
function dayButton(label, date) {
  return iconButton("arrow", label, () => navigate(`/daily/${date}`));
}

/** @param {Streak} streak */
function streakCard({ current = 0, best = 0, today }) {
  const words = text.streak;
  const goingOn = today ? words.safe : words.keep;
  const advice = [current ? goingOn : words.start, best > current && words.best({ count: best })];
  return el(
    "section",
    { class: today ? "card streak lit" : "card streak" },
    el("span", { class: "emblem" }, icon("flame")),
    el(
      "div",
      {},
      el("h2", {}, current ? words.length({ count: current }) : words.none),
      el("p", { class: "muted small" }, advice.filter(Boolean).join(" ")),
    ),
  );
}

/**
 * @param {"open" | "overtime" | "archived"} status
 * @param {number} leftMs
 */
function describeStatus(status, leftMs) {
  const { open, overtime, archived, minutes, hours } = text.status;
  if (status === "archived") {
    return archived;
  }
  const total = Math.max(1, Math.ceil(leftMs / 60_000));
  const time =
    total < 60
      ? minutes({ minutes: total })
      : hours({ hours: Math.floor(total / 60), minutes: total % 60 });
  return (status === "open" ? open : overtime)({ time });
}
