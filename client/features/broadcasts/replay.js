/** The last game again, with whole boards and its highlights, sped up to fit between two games. */

import { paint } from "../../board/paint.js";
import { fullProgress } from "../../game/modes.js";
import { play } from "../../game/play/text.js";
import { Playback } from "../../game/replay/playback.js";
import { frozenFor } from "../../game/replay/player-line.js";
import { Timeline } from "../../game/replay/timeline.js";
import { uncover } from "../../game/room/faces.js";
import { nameState } from "../../game/settings/summary.js";
import { boardPicture } from "../../game/watching/picture.js";
import { el, setText } from "../../ui/dom.js";
import { formatClock, formatShare, formatTime, withUnit } from "../../ui/format.js";
import { playerBadge, playerName, tint } from "../../ui/player.js";
import { Billing } from "./billing.js";
import { highlights as text } from "./text.js";

/** @import { Highlight, HighlightsDocument } from "../../net/schema.js" */

/** The first showing must fit a tournament's break. If there is time for more, they are calmer. */
const FIRST_SHOWING_MS = 6000;
const LATER_SHOWINGS_MS = 20_000;
const REST_MS = 3000;
/** About that of the place for the boards, on a stream and on a desktop. */
const STAGE_SHAPE = 2.7;
/** Two boards that are no wider than this fit side by side on a phone. */
const PAIRED = 16;

export class Replay {
  billing = new Billing();
  #replay;
  #playback;
  #panes;
  #moments;
  #onShown;
  #lifetime = new AbortController();
  #resting = 0;
  #label = el("span", { class: "tv-flag" });
  #clock = el("span", { class: "watch-clock" });
  #played = el("span");

  /**
   * @param {HighlightsDocument} replay
   * @param {"page" | "stream"} size
   * @param {() => void} onShown Each time that it has been shown to its end.
   */
  constructor(replay, size, onShown) {
    const { seats, one_board, settings, highlights } = replay;
    this.#replay = replay;
    this.#onShown = onShown;
    const timeline = new Timeline(replay);
    this.#playback = new Playback(timeline, () => this.#update(), this.#lifetime.signal);
    this.#panes = (one_board ? [0] : seats).map((seat) => boardPane(this.#playback, seat));
    this.#moments = highlights.map((highlight) => momentCard(replay, highlight));
    const boards = el("div", { class: "tv-boards" }, ...this.#panes.map((pane) => pane.element));
    const isTooWide = (settings.width / settings.height) * 2 > STAGE_SHAPE;
    const abreast = this.#panes.length > 2 && isTooWide ? 2 : this.#panes.length;
    boards.style.setProperty("--abreast", String(abreast));
    boards.classList.toggle("paired", seats.length > 1 && !one_board && settings.width <= PAIRED);
    const header = el(
      "div",
      { class: "watch-card watch-header" },
      el("div", { class: "watch-title" }, this.billing.element, this.#label),
      el("div", { class: "watch-time" }, this.#clock),
    );
    const track = el("div", { class: "tv-track" }, this.#played);
    const stage = el("div", { class: "watch-card tv-stage" }, boards, track);
    const story = replay.void
      ? el("p", { class: "watch-card" }, text.void)
      : highlights.length > 0 &&
        el("ol", { class: "tv-moments", "aria-label": text.list }, ...this.#moments);
    const layout = el("div", { class: "tv-layout" }, header, stage, story);
    this.element = el("div", { class: "tv-scene tv-replay", "data-size": size }, layout);
    this.#begin(FIRST_SHOWING_MS);
  }

  get isPaused() {
    return !this.#playback.playing && !this.#resting;
  }

  toggle() {
    if (this.isPaused) {
      this.#playback.play();
    } else {
      this.#playback.pause();
      clearTimeout(this.#resting);
      this.#resting = 0;
    }
  }

  destroy() {
    this.#lifetime.abort();
    clearTimeout(this.#resting);
    for (const pane of this.#panes) {
      pane.widget.destroy();
    }
  }

  /** @param {number} withinMs */
  #begin(withinMs) {
    const speed = Math.max(1, Math.ceil(this.#replay.duration_ms / withinMs));
    setText(this.#label, speed > 1 ? text.spedUp({ speed }) : text.label);
    this.#playback.speed = speed;
    this.#playback.play();
  }

  #update() {
    const { timeMs, durationMs, atEnd, playing } = this.#playback;
    for (const pane of this.#panes) {
      pane.update();
    }
    this.#replay.highlights.forEach(({ time_ms }, index) => {
      this.#moments[index].classList.toggle("to-come", time_ms > timeMs && !atEnd);
    });
    setText(this.#clock, formatClock(timeMs));
    this.#played.style.width = `${atEnd ? 100 : (100 * timeMs) / (durationMs || 1)}%`;
    if (atEnd && playing && !this.#resting) {
      this.#resting = setTimeout(() => {
        this.#resting = 0;
        this.#begin(LATER_SHOWINGS_MS);
        this.#onShown();
      }, REST_MS);
    }
  }
}

/**
 * @param {Playback} playback
 * @param {number} seat Or 0, for the board that all share.
 */
function boardPane(playback, seat) {
  const { timeline } = playback;
  const { settings, letters, players, one_board, mines } = timeline.replay;
  const { host, widget } = boardPicture(settings, letters);
  const { name } = players[seat];
  const names = players.map((player) => player.name);
  const note = el("span", { class: "runner-note" });
  const caption = el("figcaption", {}, playerBadge(seat, name, names), playerName(name), note);
  const label = one_board ? play.board : play.boardOf({ name });
  const attributes = { class: "live-pane", "aria-label": label };
  const element = tint(el("figure", attributes, !one_board && caption, host), seat);
  let painted = "";

  function update() {
    const { opened, state } = timeline.statusOf(seat);
    const isFrozen = !one_board && frozenFor(playback, seat) > 0;
    const isOver = one_board ? playback.atEnd : Boolean(state);
    const picture = `${timeline.versions[seat]} ${isOver}`;
    const share = formatShare(opened, fullProgress(settings));
    const time = withUnit(formatTime(timeline.statusSinceMs(seat), 2));
    // "Did not finish" would be said of one who won by a rival's resigning.
    const ending = state && state !== "unfinished" && nameState(state, settings);
    setText(note, state === "cleared" ? time : [share, ending].filter(Boolean).join(" · "));
    element.dataset.state = isFrozen ? "frozen" : "playing";
    if (picture !== painted) {
      const faces = timeline.boards[seat];
      painted = picture;
      paint(widget, isOver ? uncover(faces, settings.width, mines) : faces, settings.width);
    }
  }

  return { element, widget, update };
}

/**
 * @param {HighlightsDocument} replay
 * @param {Highlight} highlight
 */
function momentCard({ players, settings }, { kind, time_ms, seat, rival }) {
  const sentence = text.sentences[kind === "mistake" && settings.strict ? "refused" : kind];
  const words = sentence({
    name: players[seat].name,
    rival: players[rival ?? seat].name,
    time: withUnit(formatTime(time_ms, 2)),
  });
  const when = el("p", { class: "tv-when" }, `${text.kinds[kind]} · ${formatClock(time_ms)}`);
  return tint(el("li", { class: "watch-card" }, when, el("p", {}, words)), seat);
}
