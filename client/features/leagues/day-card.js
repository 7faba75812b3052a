/** Today's dailies among a club's members: the way in, who has played, and who has not. */

import { placeName } from "../../game/result/standings.js";
import { table } from "../../ui/data-table.js";
import { el, linkButton, setChildren } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { drawnOnChange } from "../../ui/parts.js";
import { formatDay, playPath, recapPath, tablePath } from "../dailies/days.js";
import { shareButton } from "../dailies/share.js";
import { dailies } from "../dailies/text.js";
import { dailyBoardName } from "../dailies/wording.js";
import { markOwnRow, nameList, playerCell } from "./standings.js";
import { clubDay as text } from "./text.js";

/**
 * @import { ClubBoard, ClubDay, ClubPage, DayLine, DayResult } from "../../net/schema.js"
 * @typedef {{ clubId: string, date: string, board: ClubBoard, own: DayResult | null }} Tile
 */

/** Its parts are drawn apart, so that a friend's result does not swallow a tap on Play. */
export function dayCard() {
  const heading = drawnOnChange(el("header", { class: "spread" }), headingParts);
  const results = drawnOnChange(el("div", { class: "stack" }), resultParts);
  const list = el("ul", { class: "club-boards" });
  /** @type {ReturnType<typeof drawnOnChange<Tile>>[]} */
  const tiles = [];
  const attributes = { class: "card club-day", "aria-label": dailies.todayTitle };
  return {
    element: el("section", attributes, heading.element, list, results.element),
    /** @param {ClubPage & { you?: string }} page */
    show({ club, today, rules, you }) {
      const { date, boards } = today;
      const line = today.played.find(({ player }) => player.id === you);
      heading.show({ clubId: club.id, date, hasPlayed: Boolean(line) });
      boards.forEach((board, index) => {
        tiles[index] ??= drawnOnChange(el("li"), tileParts);
        const own = line?.results[index] ?? null;
        const finishers = own ? board.finishers : 0;
        tiles[index].show({ clubId: club.id, date, board: { ...board, finishers }, own });
      });
      setChildren(list, ...tiles.map(({ element }) => element));
      results.show({ today, handicap: Boolean(rules.handicap), you });
    },
  };
}

/** @param {{ clubId: string, date: string, hasPlayed: boolean }} shown */
function headingParts({ clubId, date, hasPlayed }) {
  const day = formatDay(date, { weekday: "long", day: "numeric", month: "long" });
  const words = [el("h2", {}, dailies.todayTitle), el("p", { class: "muted small" }, day)];
  return [el("div", {}, ...words), hasPlayed && shareButton(date, `/clubs/${clubId}`)];
}

/** @param {Tile} tile */
function tileParts({ clubId, date, board, own }) {
  const name = dailyBoardName(board.id);
  const title = el("h3", {}, name);
  const note = !board.counts && el("small", { class: "muted" }, text.noPoints);
  if (!own) {
    const play = linkButton([icon("play"), dailies.play], playPath(date, board.id), "primary");
    play.ariaLabel = text.play({ board: name });
    return [title, play, note];
  }
  const tableLink = { class: "outcome", href: `${tablePath(date, board.id)}?club=${clubId}` };
  if (own.time_ms === null || own.place === null) {
    return [title, el("a", tableLink, text.noTime), note];
  }
  const place = dailies.rank({ place: placeName(own.place), total: board.finishers });
  const time = el("strong", {}, formatTime(own.time_ms, 2));
  const race = {
    href: recapPath(date, board.id, clubId),
    "aria-label": text.watchOf({ board: name }),
  };
  return [
    title,
    el("a", tableLink, time, el("small", {}, place)),
    board.finishers > 1 && el("a", { class: "small", ...race }, text.watch),
    note,
  ];
}

/** @param {{ today: ClubDay, handicap: boolean, you?: string }} shown */
function resultParts({ today, handicap, you }) {
  const { played, played_count: playedCount, waiting, waiting_count: waitingCount } = today;
  const unlisted = playedCount - played.length;
  const notes = [
    unlisted > 0 && text.morePlayed({ count: unlisted }),
    handicap && played.length > 0 && text.handicap,
    !today.boards.some((board) => board.counts) && text.weekend,
    played.length === 0 && text.nobody,
  ];
  const stillToPlay = el("h3", {}, text.waiting({ count: waitingCount }));
  return [
    played.length > 0 && dayTable(today, you),
    ...notes.map((note) => note && el("p", { class: "muted small" }, note)),
    waitingCount > 0
      ? el("div", { class: "club-waiting" }, stillToPlay, nameList(waiting, waitingCount))
      : el("p", { class: "marked all-played small" }, icon("check"), text.everyone),
  ];
}

/**
 * @param {ClubDay} day
 * @param {string | undefined} you
 */
function dayTable({ boards, played }, you) {
  /** @type {import("../../ui/data-table.js").Column<DayLine>[]} */
  const columns = [
    { title: text.member, kind: "wide", cell: ({ player }) => playerCell(player, you) },
    ...boards.map(({ id }, index) => ({
      title: dailyBoardName(id),
      kind: "figure time",
      cell: (/** @type {DayLine} */ line) => timeCell(line.results[index]),
    })),
    { title: text.points, kind: "figure points", cell: ({ points }) => String(points) },
  ];
  const element = markOwnRow(table(text.table, columns, played), played, you);
  element.classList.add("club-results");
  return element;
}

/** @param {DayResult | null} result */
function timeCell(result) {
  if (!result || result.time_ms === null) {
    const [sign, words] = result ? ["×", text.noTime] : ["–", text.notPlayed];
    return el("span", { class: "muted", role: "img", "aria-label": words, title: words }, sign);
  }
  const { time_ms: timeMs, adjusted_ms: adjustedMs, place } = result;
  const time = formatTime(timeMs, 2);
  const first = el("span", { role: "img", "aria-label": text.first }, icon("trophy"));
  const isAdjusted = adjustedMs !== null && adjustedMs !== timeMs;
  return [
    place === 1 ? el("strong", { class: "first" }, first, time) : time,
    isAdjusted &&
      el("small", { class: "muted" }, text.adjusted({ time: formatTime(adjustedMs, 2) })),
  ];
}
