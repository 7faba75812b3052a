/** A tournament's title, and the clock or round that tells how far along it is. */

import { el, setText } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { chip } from "../../ui/player.js";
import { describe, formatEmblem } from "./summary.js";
import { tournaments as text } from "./text.js";

/** @import { TournamentPage, TournamentSummary } from "../../net/schema.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * @param {TournamentPage} first
 * @param {AbortSignal} signal
 */
export function heading(first, signal) {
  let { tournament, resume_by } = first;
  /** The server's clock decides, and this device's may be wrong. */
  let aheadMs = Date.parse(first.now) - Date.now();
  const caption = el("span", { class: "muted small" });
  const figure = el("strong", { role: "timer" });
  const about = el("p", { class: "muted" }, describe(tournament), " ");
  const { club } = tournament;
  const host =
    club && el("a", { class: "small", href: `/clubs/${club.id}/events` }, el("bdi", {}, club.name));
  if (tournament.schedule) {
    about.append(chip(text.recurring));
  } else if (!tournament.public && !club) {
    about.append(chip(text.byLink));
  }

  function tick() {
    const [words, value] = progressOf(tournament, resume_by, Date.now() + aheadMs);
    setText(caption, words);
    setText(figure, value);
  }

  const ticking = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element: el(
      "header",
      { class: "tournament-heading" },
      formatEmblem(tournament),
      el("div", {}, host, el("h1", {}, el("bdi", {}, tournament.title)), about),
      el("p", { class: "tournament-clock" }, caption, figure),
    ),
    /** @param {TournamentPage} page */
    show(page) {
      ({ tournament, resume_by } = page);
      aheadMs = Date.parse(page.now) - Date.now();
      tick();
    },
  };
}

/**
 * @param {TournamentSummary} tournament
 * @param {string | null} resumeBy
 * @param {number} now
 */
function progressOf({ state, starts_at, ends_at, format, round }, resumeBy, now) {
  const untilStart = Date.parse(starts_at) - now;
  if (state === "scheduled" && untilStart > 0) {
    const days = Math.floor(untilStart / DAY_MS);
    return [text.startsIn, days >= 2 ? text.days({ count: days }) : minutesAndSeconds(untilStart)];
  }
  if (state === "running" && ends_at) {
    const left = Date.parse(ends_at) - now;
    return left > 0 ? [text.timeLeft, minutesAndSeconds(left)] : ["", text.lastGames];
  }
  if (resumeBy) {
    return [text.waitingForPlayers, minutesAndSeconds(Date.parse(resumeBy) - now)];
  }
  if (state === "running" && format === "rounds") {
    return [text.states.running, text.round({ round })];
  }
  return ["", text.states[state]];
}

/** @param {number} milliseconds */
function minutesAndSeconds(milliseconds) {
  const time = formatTime(milliseconds);
  return time.includes(":") ? time : `0:${time.padStart(2, "0")}`;
}
