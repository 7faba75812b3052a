/** An attempt at a daily board, at /daily/DATE/CHALLENGE/play. Only the Start button begins one. */

import { AttemptScreen, showAfresh } from "../../game/play/attempt-screen.js";
import { OUTDATED } from "../../game/result/result-card.js";
import { result as resultText } from "../../game/result/text.js";
import { api } from "../../net/api.js";
import { Follower } from "../../net/follow.js";
import { redirect, setTitle } from "../../shell/router.js";
import { button, el, linkButton } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notice } from "../../ui/notice.js";
import { chip } from "../../ui/player.js";
import { formatDay, playPath, tablePath, watchDay } from "./days.js";
import { loadDay } from "./load-day.js";
import { shareButton } from "./share.js";
import { standing } from "./standing.js";
import { dailies } from "./text.js";
import { dailyBoardName, describeDailyBoard } from "./wording.js";

/**
 * @import { ChallengeView, DailyTable, DayView, Result } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 */

const text = dailies.attempt;
const RULE_ICONS = /** @type {const} */ (["team", "check", "freeze"]);

/** @param {Visit} visit */
export function mount(visit) {
  loadDay(visit, (day, daily) => {
    const { attempt, id } = daily;
    setTitle(dailies.dailyName({ board: dailyBoardName(id) }));
    if (day.status === "archived" || attempt?.state === "playing") {
      play(visit, day, daily);
    } else if (attempt) {
      redirect(tablePath(day.date, id));
    } else if (day.status === "open") {
      play(visit, day, daily);
    } else {
      const toToday = linkButton(dailies.todayTitle, "/daily", "primary");
      visit.root.replaceChildren(notice("clock", text.dayOver, toToday));
      watchDay(day, visit.signal, showAfresh);
    }
  });
}

/**
 * @param {Visit} visit
 * @param {DayView} day
 * @param {ChallengeView} daily
 */
function play(visit, day, daily) {
  const archived = day.status === "archived";
  const about = aboutCard(day, daily);
  // An address with "today" in it would lose the attempt to a reload after midnight.
  const path = playPath(day.date, daily.id);
  const screen = new AttemptScreen(visit, {
    size: daily,
    request: { type: "daily", challenge: daily.id, date: day.date },
    offer: { label: text.start, detail: archived ? text.unranked : text.ranked },
    repeatable: archived,
    cards: () => [about],
    outcome: (result) =>
      result.ranked ? rankedOutcome(day, daily, result, visit.signal) : archiveOutcome(day, daily),
    // The server knows which room holds a ranked attempt, but not an unranked one.
    onRoom: (room) => history.replaceState(archived ? { room } : null, "", path),
  });
  if (archived && history.state?.room) {
    screen.rejoin(history.state.room);
  } else if (!archived && daily.attempt) {
    screen.start();
  }
  watchDay(day, visit.signal, () => screen.begun || showAfresh());
}

/**
 * @param {DayView} day
 * @param {ChallengeView} daily
 */
function aboutCard({ date, status }, daily) {
  const sentences = Object.values(daily.variant ? text.puzzleRules : text.rules);
  const rules = sentences.map((rule, index) => el("li", {}, icon(RULE_ICONS[index]), rule));
  const title = el("h1", {}, dailies.dailyName({ board: dailyBoardName(daily.id) }));
  return el(
    "section",
    { class: "card game-panel" },
    el(
      "header",
      {},
      el("div", { class: "spread" }, title, status === "archived" && chip(resultText.unranked)),
      el("p", { class: "muted small" }, formatDay(date)),
      el("p", { class: "muted small" }, describeDailyBoard(daily)),
    ),
    el("ul", { class: "daily-rules" }, ...rules),
    el("a", { class: "small", href: tablePath(date, daily.id) }, text.leaderboard),
  );
}

/**
 * @param {DayView} day
 * @param {ChallengeView} daily
 * @param {Result} result
 * @param {AbortSignal} signal
 */
function rankedOutcome({ date, status, challenges }, { id }, result, signal) {
  const place = standing(date, id);
  let { held } = result.standings[0];
  /** @param {DailyTable} table */
  function onData(table) {
    place.show(table);
    if (table.held !== held) {
      held = table.held;
      place.element.dispatchEvent(new Event(OUTDATED, { bubbles: true }));
    }
  }
  const cleared = result.standings[0].state === "cleared";
  if (cleared) {
    const onLink = (/** @type {boolean} */ isUp) => isUp || place.showFailure();
    new Follower({ onData, onLink }, signal).show(() =>
      api("GET /daily/{date}/{id}/leaderboard", { date, id }),
    );
  }
  const next = status === "open" && challenges.find((other) => other.id !== id && !other.attempt);
  return el(
    "div",
    { class: "stack daily-outcome" },
    cleared ? place.element : el("p", { class: "muted" }, text.noEntry),
    shareButton(date),
    linkButton(text.leaderboard, tablePath(date, id), "primary"),
    next &&
      linkButton(
        [text.next({ board: dailyBoardName(next.id) }), icon("arrow")],
        playPath(date, next.id),
      ),
  );
}

/**
 * @param {DayView} day
 * @param {ChallengeView} daily
 */
function archiveOutcome({ date }, { id }) {
  return el(
    "div",
    { class: "stack daily-outcome" },
    button([icon("restart"), text.again], showAfresh, "primary"),
    linkButton(text.leaderboard, tablePath(date, id)),
  );
}
