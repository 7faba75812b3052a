/** The levels to queue for, each with the player's rating. */

import { entryFor } from "../../common/messages.js";
import { common } from "../../common/text.js";
import { LEVELS } from "../../game/settings/levels.js";
import { describeSize } from "../../game/settings/summary.js";
import { settings as settingsText } from "../../game/settings/text.js";
import { currentPlayer } from "../../net/identity.js";
import { button, el, setChildren, setText, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { fetchRatings, NEWCOMER, ratingFigure } from "./ratings.js";
import { duels as text } from "./text.js";
import { waitingPlayers } from "./waiting-players.js";

const WIDEST = Math.max(...Object.values(LEVELS).map(({ width }) => width));
const TALLEST = Math.max(...Object.values(LEVELS).map(({ height }) => height));
/** Most people play these, so they come first and large, which keeps their queues short. */
const MAIN_LEVELS = ["beginner", "intermediate", "expert"];

/** @param {AbortSignal} signal */
export function levelPicker(signal) {
  const tiles = [...new Set([...MAIN_LEVELS, ...Object.keys(LEVELS)])].map(levelTile);
  const problem = el("p", { class: "spread muted small", role: "status" });

  async function showRatings() {
    setChildren(problem);
    try {
      const player = await currentPlayer();
      const ratings = player ? await fetchRatings(player.id) : {};
      for (const tile of tiles) {
        tile.showRating(ratings);
      }
    } catch {
      setChildren(problem, text.ratingsFailed, button(common.retry, showRatings));
    }
  }

  showRatings();
  const listNote = el("p", { class: "list-note muted", hidden: true });
  const waiting = waitingPlayers(signal, {
    onState(state) {
      listNote.hidden = state === "listed";
      setText(listNote, state === "failed" ? text.listFailed : text.nobodyWaits);
    },
  });
  const links = tiles.map((tile) => tile.element);
  const rules = Object.values(text.rules).map((rule) => el("li", {}, icon("check"), rule));
  return el(
    "div",
    { class: "quick-match" },
    el("header", {}, el("h1", {}, text.title), el("p", { class: "muted" }, text.pitch)),
    el("nav", { class: "duel-levels", "aria-label": text.levels }, ...links),
    problem,
    waiting,
    listNote,
    el("ul", { class: "rules muted" }, ...rules),
  );
}

/** @param {string} level */
function levelTile(level) {
  const standing = el("span", { class: "duel-standing", title: text.yourRating });
  const name = el("strong", {}, entryFor(settingsText.levels, level));
  const size = el("small", {}, describeSize(LEVELS[level]));
  const isMain = MAIN_LEVELS.includes(level);
  return {
    element: el(
      "a",
      { class: `duel-level ${isMain ? "large" : ""}`, href: `/quick/${level}` },
      outline(LEVELS[level]),
      el("span", { class: "duel-level-name" }, name, size),
      standing,
    ),
    /** @param {Record<string, import("../../net/schema.js").RatingView | undefined>} ratings */
    showRating(ratings) {
      const rating = ratings[level] ?? NEWCOMER;
      const played = rating.games ? text.games({ count: rating.games }) : text.newcomer;
      setChildren(standing, ratingFigure(rating), el("small", {}, played));
    },
  };
}

/**
 * The board's cells, on one scale for all levels.
 * @param {import("../../net/protocol.js").Size} size
 */
function outline({ width, height }) {
  const left = (WIDEST - width) / 2;
  const top = (TALLEST - height) / 2 + 0.5;
  const rows = Array.from({ length: height }, (_, row) => `M${left} ${top + row}h${width}`);
  const frame = {
    class: "duel-outline",
    viewBox: `0 0 ${WIDEST} ${TALLEST}`,
    "aria-hidden": "true",
  };
  return svg("svg", frame, svg("path", { d: rows.join("") }));
}
