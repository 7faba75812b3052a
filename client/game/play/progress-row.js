/** One player's line during a game: their bar, their state, and their board if it may be seen. */

import { BoardWidget } from "../../board/board.js";
import { paint } from "../../board/paint.js";
import { common } from "../../common/text.js";
import { el, setText } from "../../ui/dom.js";
import { formatShare, formatTime } from "../../ui/format.js";
import { iconButton } from "../../ui/icons.js";
import { chip, initials, playerBadge, playerName, tint } from "../../ui/player.js";
import { lobby } from "../lobby/text.js";
import { traitsOf } from "../modes.js";
import { resetBoard } from "../puzzle/loader.js";
import { nameState } from "../settings/summary.js";
import { play as text } from "./text.js";

/**
 * @import { Progress } from "../../net/schema.js"
 * @import { Game } from "../room/game.js"
 */

/** In a larger race, a rival's board shows only on request. */
const MOST_BOARDS_UNASKED = 4;

export class ProgressRow {
  /** After the name: a guest's mark, a rating. */
  tags = el("span", { class: "racer-tags" });
  #game;
  #index;
  #badge;
  #name = playerName("");
  #note = el("span", { class: "racer-note" });
  #figure = el("span", { class: "racer-figure" });
  #bar = el("progress", { value: 0 });
  #host = el("div", { class: "small-board", hidden: true });
  #peek = iconButton("eye", text.board, () => this.#toggleBoard());
  /** @type {BoardWidget | null} */
  #widget = null;
  /** @type {boolean | null} */
  #boardWanted = null;

  /**
   * @param {Game} game
   * @param {number} index
   * @param {boolean} isYou
   */
  constructor(game, index, isYou) {
    this.#game = game;
    this.#index = index;
    this.#badge = playerBadge(index, "");
    this.#bar.max = game.safeCells;
    this.#host.style.aspectRatio = `${game.settings.width} / ${game.settings.height}`;
    const who = [this.#badge, this.#name, isYou && chip(common.you), this.tags];
    const line = el("div", { class: "racer-line" }, ...who, this.#note, this.#figure, this.#peek);
    this.element = tint(el("li", { class: "racer" }, line, this.#bar, this.#host), index);
  }

  /**
   * @param {string} name
   * @param {boolean} online
   * @param {Progress | undefined} progress None during the countdown.
   * @param {string[]} [names] Everyone's, in seating order.
   */
  update(name, online, progress, names = []) {
    setText(this.#badge, initials(this.#index, name, names));
    if (name !== this.#name.textContent) {
      this.#name.textContent = name;
      this.#bar.setAttribute("aria-label", text.progressOf({ name }));
      this.#peek.setAttribute("aria-label", text.boardOf({ name }));
    }
    this.#bar.value = progress?.opened ?? 0;
    this.element.dataset.state = this.#game.frozenMs(progress) ? "frozen" : progress?.state;
    setText(this.#note, this.#noteFor(online, progress));
    setText(this.#figure, progress ? this.#figureFor(progress) : "");
    this.#showBoard(progress && this.#game.boards.get(progress.player));
  }

  destroy() {
    this.#widget?.destroy();
    this.#widget = null;
  }

  /**
   * @param {boolean} online
   * @param {Progress | undefined} progress
   */
  #noteFor(online, progress) {
    const frozenMs = this.#game.frozenMs(progress);
    if (progress && progress.state !== "playing") {
      return nameState(progress.state, this.#game.settings);
    }
    if (!online) {
      return lobby.offline;
    }
    if (frozenMs > 0) {
      return text.frozenFor({ time: String(Math.ceil(frozenMs / 1000)) });
    }
    return progress?.mistakes ? text.mistakes({ count: progress.mistakes }) : "";
  }

  /** @param {Progress} progress */
  #figureFor({ opened, points, time_ms }) {
    if (typeof points === "number") {
      return text.points({ count: points });
    }
    if (traitsOf(this.#game.settings).oneBoard) {
      return text.cells({ count: opened });
    }
    return time_ms === null ? formatShare(opened, this.#game.safeCells) : formatTime(time_ms, 2);
  }

  /** @param {import("../room/faces.js").Face[] | undefined} faces */
  #showBoard(faces) {
    const { settings, boards } = this.#game;
    const wanted = this.#boardWanted ?? boards.size <= MOST_BOARDS_UNASKED;
    this.#peek.hidden = !faces;
    this.#peek.setAttribute("aria-expanded", String(wanted));
    this.#host.hidden = !(faces && wanted);
    if (!faces || !wanted) {
      this.destroy();
      return;
    }
    if (!this.#widget) {
      this.#widget = new BoardWidget(this.#host, { interactive: false });
      resetBoard(this.#widget, settings, this.#game.letters);
    }
    paint(this.#widget, faces, settings.width);
  }

  #toggleBoard() {
    this.#boardWanted = this.#widget === null;
  }
}
