/** The players of a watched game, a row for each. */

import { el, setChildren, setText } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { KeyedList } from "../../ui/keyed-list.js";
import { playerName, tint } from "../../ui/player.js";
import { viewsOf } from "../modes.js";
import { play } from "../play/text.js";
import { MOST_BOARDS } from "./live-boards.js";
import { formatGap } from "./runners.js";
import { watching as text } from "./text.js";

/**
 * @import { Game } from "../room/game.js"
 * @import { LiveBoards } from "./live-boards.js"
 * @import { Runner } from "./runners.js"
 */

/** So few keep to their seats: rows that swap at each change of the lead are hard to follow. */
const MOST_UNSORTED = 4;

export class RunnerTable {
  #list = el("ol", { class: "runners", "aria-label": text.players });
  #more = el("p", { class: "muted runners-more" });
  element = el("div", { class: "watch-card watch-table" }, this.#list, this.#more);
  #rows;
  #mostRows;

  /**
   * @param {Game} game
   * @param {number} mostRows
   */
  constructor(game, mostRows) {
    this.#mostRows = mostRows;
    this.#rows = new KeyedList(this.#list, (id) => new Row(game, id));
  }

  /**
   * @param {Runner[]} runners The leader first.
   * @param {LiveBoards | null} boards If the viewer may choose among them.
   */
  update(runners, boards) {
    const isSorted = runners.length > MOST_UNSORTED;
    const shown = runners.slice(0, this.#mostRows);
    if (!isSorted) {
      shown.sort((a, b) => a.seat - b.seat);
    }
    this.#rows.show(shown.map(({ id }) => id)).forEach((row, place) => {
      const choice = runners.length > MOST_BOARDS ? boards : null;
      row.update(shown[place], isSorted ? place + 1 : null, choice);
    });
    this.#list.classList.toggle("ranked", isSorted);
    // A long list scrolls, and keys must reach it.
    this.#list.tabIndex = isSorted && this.#mostRows === Number.POSITIVE_INFINITY ? 0 : -1;
    const count = runners.length - shown.length;
    setText(this.#more, count ? text.more({ count }) : "");
  }
}

class Row {
  #game;
  #place = el("span", { class: "runner-place" });
  #who = el("span", { class: "runner-who" });
  #note = el("span", { class: "runner-note" });
  #figure = el("b", { class: "runner-figure" });
  #bar = el("progress", { value: 0 });
  #pace = el("span", { class: "runner-pace" });
  #gap = el("span", { class: "runner-gap" });
  #chance = el("span", { class: "runner-chance" });
  #peek;
  #name = "";
  /** @type {LiveBoards | null} */
  #boards = null;

  /**
   * @param {Game} game
   * @param {string} id
   */
  constructor(game, id) {
    this.#game = game;
    this.#bar.max = game.safeCells;
    this.#peek = iconButton("eye", play.board, () => this.#boards?.toggle(id));
    const line = [this.#place, this.#who, this.#note, this.#figure, this.#peek];
    const facts = el("div", { class: "runner-facts" }, this.#pace, this.#gap, this.#chance);
    const top = el("div", { class: "runner-line" }, ...line);
    this.element = el("li", { class: "runner" }, top, this.#bar, facts);
  }

  /**
   * @param {Runner} runner
   * @param {number | null} place
   * @param {LiveBoards | null} boards
   */
  update(runner, place, boards) {
    const { id, seat, name, badge, opened } = runner;
    if (name !== this.#name) {
      const { settings } = this.#game;
      const tag = viewsOf(settings)?.playerTag?.(id, settings);
      this.#name = name;
      setChildren(this.#who, badge(), playerName(name), tag);
      this.#bar.ariaLabel = play.progressOf({ name });
      this.#peek.ariaLabel = play.boardOf({ name });
    }
    tint(this.element, seat).dataset.state = runner.condition;
    this.#boards = boards;
    this.#peek.hidden = !boards;
    this.#peek.ariaPressed = String(Boolean(boards?.shows(id)));
    this.#bar.hidden = !runner.races;
    this.#bar.value = opened;
    setText(this.#place, place ?? "");
    // A ranked row is one line, with room for the gap only while there is nothing else to say.
    const { behindMs, condition, note } = runner;
    const showsGap = place !== null && behindMs && condition === "playing";
    setText(this.#note, showsGap ? `+${formatGap(behindMs)}` : note);
    setText(this.#figure, runner.figure);
    setText(this.#pace, runner.pace);
    setText(this.#gap, runner.gap);
    setText(this.#chance, runner.chance);
  }
}
