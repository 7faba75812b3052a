/** What a spectator sees of a room's game. It draws from the room, and sends nothing. */

import { common } from "../../common/text.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { formatClock, formatTime, withUnit } from "../../ui/format.js";
import { Parts } from "../../ui/parts.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { Score } from "../lobby/score.js";
import { lobby } from "../lobby/text.js";
import { play } from "../play/text.js";
import { describeBoard, describeMode } from "../settings/summary.js";
import { Commentary } from "./commentary.js";
import { LiveChart } from "./live-chart.js";
import { RunnerTable } from "./runner-table.js";
import { Runners } from "./runners.js";
import { isShared } from "./shared-board.js";
import { Stage } from "./stage.js";
import { watching as text } from "./text.js";

/**
 * @import { Snapshot } from "../../net/schema.js"
 * @import { Game } from "../room/game.js"
 * @import { Room } from "../room/room.js"
 * @typedef {"page" | "stream" | "tile" | "beside"} Size The last is for the column by one's own board.
 */

const STYLES = [
  "game/watching/map.css",
  "game/watching/figures.css",
  "game/watching/watching.css",
  "game/watching/tile.css",
];
/** In a larger field the slowest racer holds the map back, so the chart takes its place. */
const CROWD = 8;
/** How often the figures and the chart are worked out, however fast messages come. */
const FIGURES_MS = { few: 100, crowd: 500 };
const MOST_ROWS = { page: Number.POSITIVE_INFINITY, stream: 11, tile: 4, beside: 0 };

export function loadWatchingStyles() {
  return Promise.all(STYLES.map(loadStylesheet));
}

export class WatchView {
  #room;
  #size;
  #asPublic;
  #parts;
  #title;
  #facts = el("p", { class: "muted" });
  #score = new Score();
  #clock = el("span", { class: "watch-clock", role: "timer", "aria-label": play.time });
  #grace = el("span", { class: "watch-grace" });
  #header;
  #footer;
  #layout = el("div", { class: "watch-layout" });
  #figuredAt = Number.NEGATIVE_INFINITY;
  /** @type {import("./runners.js").Runner[]} */
  #runners = [];

  /**
   * @param {Room} room
   * @param {AbortSignal} signal
   * @param {{ size: Size, heading?: HTMLElement, footer?: HTMLElement, asPublic?: boolean }} options
   */
  constructor(room, signal, { size, heading, footer, asPublic = size !== "page" }) {
    this.#room = room;
    this.#size = size;
    this.#asPublic = asPublic;
    this.#parts = new Parts(signal);
    this.#footer = footer;
    // A page may hold several tiles, and none of them is its title.
    this.#title = el(size === "tile" ? "h2" : "h1");
    const named = el("div", { class: "watch-title" }, heading ?? this.#title, this.#facts);
    const time = el("div", { class: "watch-time" }, this.#grace, this.#clock);
    this.#header = el(
      "div",
      { class: "watch-card watch-header" },
      named,
      this.#score.element,
      time,
    );
    this.element = el("div", { class: "watch-view", "data-size": size }, this.#layout);
  }

  /**
   * @param {Snapshot} state
   * @param {Game} game Before the first countdown, a blank one.
   */
  update(state, game) {
    const room = this.#room;
    const size = this.#size;
    const nameOf = (/** @type {string} */ player) => room.names.get(player) ?? common.formerPlayer;
    const { runners, stage, table, chart, commentary } = this.#parts.keep("game", [game], () => {
      const stage = new Stage(room, game, size, nameOf, this.#asPublic);
      return {
        stage,
        runners: new Runners(game, nameOf),
        table: new RunnerTable(game, MOST_ROWS[size]),
        chart: new LiveChart(game),
        commentary: new Commentary(game),
        destroy: () => stage.destroy(),
      };
    });
    const isCrowd = Math.max(game.progress.size, game.id ? 0 : state.players.length) > CROWD;
    const isLarge = size === "page" || size === "stream";
    const hasChart = !isShared(game.settings) && (isLarge || stage.isBare);
    this.#parts.whenChanged("moment", [game, state, game.result], () => {
      this.#figuredAt = Number.NEGATIVE_INFINITY;
    });
    if (game.over || performance.now() - this.#figuredAt >= FIGURES_MS[isCrowd ? "crowd" : "few"]) {
      this.#figuredAt = performance.now();
      this.#runners = runners.now(state);
      table.update(this.#runners, size === "page" ? stage.boards : null);
      commentary.update(state, this.#runners, runners.leadChanges);
      if (hasChart) {
        chart.update(this.#runners, clockMs(game));
      }
    }
    stage.update(this.#runners);
    this.#showHeader(state, game);
    const chartLeads = stage.isBare || (isCrowd && hasChart && !stage.boards && !game.over);
    const { dataset } = this.element;
    dataset.phase = state.phase;
    dataset.game = game.id ?? "";
    dataset.hero = stage.isBare ? "bare" : chartLeads ? "chart" : "board";
    dataset.field = isCrowd ? "crowd" : this.#runners.length > 2 ? "several" : "few";
    this.#layout.classList.toggle("chartless", !hasChart);
    setChildren(
      this.#layout,
      size !== "beside" && this.#header,
      commentary.element,
      stage.element,
      size !== "beside" && table.element,
      hasChart && chart.element,
      this.#footer,
    );
  }

  /**
   * @param {Snapshot} state
   * @param {Game} game
   */
  #showHeader(state, game) {
    const { settings, graceMs } = game;
    const casters = state.casters?.map(({ name }) => name) ?? [];
    const facts = [
      describeBoard(settings),
      casters.length > 0 && text.castBy({ names: casters }),
      this.#size === "page" && state.spectators > 0 && lobby.watching({ count: state.spectators }),
    ];
    setText(this.#title, describeMode(settings) ?? "");
    setText(this.#facts, facts.filter(Boolean).join(" · "));
    this.#score.update(state);
    // Each game of a tournament has a room of its own, whose score is not that of the tie.
    this.#score.element.hidden ||= Boolean(settings.fixture) && (settings.best_of ?? 1) === 1;
    setText(this.#clock, formatClock(clockMs(game)));
    const left = graceMs !== null && play.timeLeft({ time: withUnit(formatTime(graceMs + 999)) });
    setText(this.#grace, left || "");
  }
}

/** @param {Game} game */
function clockMs({ result, elapsedMs }) {
  return result ? Math.max(0, ...result.standings.map(({ played_ms }) => played_ms)) : elapsedMs;
}
