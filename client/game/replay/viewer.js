/** Shows a replay document. It knows neither the rules nor where the document came from. */

import { el, setChildren } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { play } from "../play/text.js";
import { BoardPane } from "./board-pane.js";
import { ReplayControls } from "./controls.js";
import { listenForKeys } from "./keys.js";
import { Playback } from "./playback.js";
import { PlayerLine } from "./player-line.js";
import { replay as text } from "./text.js";
import { Timeline } from "./timeline.js";

/** @import { Shown } from "./timeline.js" */

/** More would be too small to read. In a larger race the list of players picks them. */
const MOST_BOARDS = { wide: 4, narrow: 2 };
const CROWD = 8;
const ZOOM_STEP = 1.4;

/** Fires `change` after each redraw. */
export class Viewer extends EventTarget {
  /** @type {Map<number, BoardPane>} By board, the longest on view first. */
  panes = new Map();
  #grid = el("div", { class: "panes" });
  #mostBoards =
    MOST_BOARDS[matchMedia("(width < 40rem), (height < 30rem)").matches ? "narrow" : "wide"];
  /** @type {PlayerLine[]} */
  #lines = [];
  /** @type {Map<number, HTMLElement>} */
  #pickers = new Map();

  /**
   * @param {Shown} replay
   * @param {AbortSignal} signal
   * @param {string} [you] This player's board is shown first.
   */
  constructor(replay, signal, you) {
    super();
    const { settings, players, one_board } = replay;
    this.playback = new Playback(new Timeline(replay), () => this.#update(), signal);
    this.controls = new ReplayControls(this.playback);
    /** The boards and their controls. */
    this.screen = el("div", { class: "replay-screen" }, this.#grid, this.controls.element);
    this.screen.style.setProperty("--board-columns", String(settings.width));
    this.screen.style.setProperty("--board-rows", String(settings.height));
    this.zoomTools = this.#zoomTools();
    const order = leadersFirst(this.playback.timeline, you);
    this.firstSeat = order[0];
    /** Null if each player already has a line above their board. */
    this.playerList =
      one_board || players.length > this.#mostBoards ? this.#playerList(order) : null;
    for (const board of one_board ? [0] : order.slice(0, this.#mostBoards)) {
      this.panes.set(board, new BoardPane(this.playback, board));
    }
    this.#arrange();
    listenForKeys(this.playback, signal);
    signal.addEventListener("abort", () => {
      for (const pane of this.panes.values()) {
        pane.widget.destroy();
      }
    });
  }

  /** @param {number} seat */
  showBoardOf(seat) {
    if (this.playback.seats.has(seat)) {
      this.#update();
    } else {
      this.#toggleBoard(seat);
    }
  }

  /** @param {number[]} seats No more than two, which fit any screen. */
  showBoardsOf(seats) {
    for (const seat of seats.filter((each) => !this.panes.has(each))) {
      const spare = [...this.panes.keys()].findLast((shown) => !seats.includes(shown));
      if (spare !== undefined && this.panes.size >= this.#mostBoards) {
        this.#dropBoard(spare);
      }
      this.panes.set(seat, new BoardPane(this.playback, seat));
    }
    this.#arrange();
  }

  #update() {
    for (const part of [this.controls, ...this.panes.values(), ...this.#lines]) {
      part.update();
    }
    this.dispatchEvent(new Event("change"));
  }

  #arrange() {
    const { one_board, players } = this.playback.timeline.replay;
    this.playback.seats = new Set(one_board ? players.keys() : this.panes.keys());
    this.screen.dataset.boards = String(this.panes.size);
    setChildren(this.#grid, ...[...this.panes.values()].map((pane) => pane.element));
    for (const [seat, picker] of this.#pickers) {
      picker.setAttribute("aria-pressed", String(this.panes.has(seat)));
    }
    this.#update();
  }

  /** @param {number} seat */
  #toggleBoard(seat) {
    if (!this.panes.has(seat)) {
      this.panes.set(seat, new BoardPane(this.playback, seat));
    } else if (this.panes.size > 1) {
      this.#dropBoard(seat);
    }
    if (this.panes.size > this.#mostBoards) {
      this.#dropBoard([...this.panes.keys()][0]);
    }
    this.#arrange();
  }

  /** @param {number} seat */
  #dropBoard(seat) {
    this.panes.get(seat)?.widget.destroy();
    this.panes.delete(seat);
  }

  /** @param {number[]} order */
  #playerList(order) {
    const { one_board, players } = this.playback.timeline.replay;
    for (const seat of one_board ? [] : order) {
      const label = text.showBoardOf({ name: players[seat].name });
      const picker = iconButton("eye", label, () => this.#toggleBoard(seat));
      this.#pickers.set(seat, picker);
    }
    this.#lines = order.map((seat) => new PlayerLine(this.playback, seat, this.#pickers.get(seat)));
    const crowd = players.length > CROWD ? "crowd" : "";
    return el(
      "section",
      { class: "card replay-players" },
      el("h2", {}, text.players),
      el("div", { class: `racers ${crowd}` }, ...this.#lines.map((line) => line.element)),
    );
  }

  #zoomTools() {
    /** @param {number | null} factor */
    const zoom = (factor) => {
      for (const pane of this.panes.values()) {
        pane.zoom(factor);
      }
    };
    return el(
      "div",
      { class: "zoom-tools" },
      iconButton("minus", play.zoomOut, () => zoom(1 / ZOOM_STEP)),
      iconButton("fit", play.zoomFit, () => zoom(null)),
      iconButton("plus", play.zoomIn, () => zoom(ZOOM_STEP)),
    );
  }
}

/**
 * The seats: yours, and then by how they ended.
 * @param {Timeline} timeline
 * @param {string | undefined} you
 */
function leadersFirst(timeline, you) {
  const { players, steps } = timeline.replay;
  timeline.seek(steps.length);
  const endings = players.map(({ id }, seat) => {
    const { opened, points } = timeline.statusOf(seat);
    return {
      seat,
      own: Number(id === you),
      points: points ?? opened,
      timeMs: timeline.statusSinceMs(seat),
    };
  });
  timeline.seek(0);
  endings.sort((a, b) => b.own - a.own || b.points - a.points || a.timeMs - b.timeMs);
  return endings.map(({ seat }) => seat);
}
