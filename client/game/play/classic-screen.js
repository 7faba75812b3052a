/** A classic game in a room, from its countdown to its result. The board keeps its place throughout. */

import { common } from "../../common/text.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { loadingNotice } from "../../ui/notice.js";
import { Parts } from "../../ui/parts.js";
import { toast } from "../../ui/toast.js";
import { traitsOf, viewsOf } from "../modes.js";
import { RuleCard } from "../puzzle/loader.js";
import { describeMode } from "../settings/summary.js";
import { Countdown } from "./countdown.js";
import { GamePanel } from "./game-panel.js";
import { LiveBoard } from "./live-board.js";
import { showCards } from "./side-cards.js";
import { play as text } from "./text.js";

/**
 * @import { Snapshot } from "../../net/schema.js"
 * @import { Game } from "../room/game.js"
 * @import { Room } from "../room/room.js"
 */

/** @type {typeof import("../result/result-card.js").resultCardFor | undefined} */
let resultCardFor;

export class ClassicScreen {
  #room;
  #board;
  #rematch;
  #rules;
  #making = loadingNotice(text.making);
  /** For a result, which has no heading of its own at this level. */
  #title = el("h1", { class: "visually-hidden" });
  #side = el("div", { class: "side" });
  #countdown = new Countdown();
  #parts;

  /**
   * @param {Room} room
   * @param {{ element: HTMLElement, update(state: Snapshot): void }} rematch What follows a result.
   * @param {AbortSignal} signal
   */
  constructor(room, rematch, signal) {
    this.#room = room;
    this.#board = new LiveBoard(room, signal);
    this.#rematch = rematch;
    this.#rules = new RuleCard(signal);
    const main = el("div", { class: "main" }, this.#board.frame.element);
    this.element = el("div", { class: "play-layout" }, main, this.#side);
    this.#parts = new Parts(signal);
  }

  /**
   * @param {Snapshot} state
   * @param {Game} game
   * @param {import("../../ui/dom.js").Child} [race] How it goes on, for one who has stopped.
   */
  update(state, game, race) {
    const { frame } = this.#board;
    const hasBoard = state.seated || traitsOf(game.settings).oneBoard || game.result !== null;
    this.element.classList.toggle("boardless", !hasBoard);
    this.element.dataset.phase = state.phase;
    this.#board.update();
    this.#parts.whenChanged("game", [game], () => {
      scrollTo(0, 0);
      frame.widget.focus();
    });
    // The race's map is about to push the buttons down, and the keyboard's place out of sight.
    if (this.#side.querySelector(".game-panel :focus-visible") && !game.result) {
      this.#parts.whenChanged("own state", [game, game.own?.state], () => {
        if (game.own && game.own.state !== "playing") {
          frame.widget.focus();
        }
      });
    }
    setText(this.#title, describeMode(game.settings));
    const overdue = game.settings.variant && performance.now() > this.#room.startsAt;
    const wait = overdue ? this.#making : this.#countdown.until(this.#room.startsAt);
    setChildren(frame.overlay, state.phase === "countdown" && wait);
    this.#rules.show(game.settings.variant);
    if (game.result || !state.seated || game.position.answered > 0) {
      this.#parts.keep("result's code", [], () => this.#loadResultCard());
    }
    // A mode's views may come after its board, and add to both cards.
    const sources = [game, viewsOf(game.settings)];
    const { result } = game;
    const makeCard = resultCardFor;
    if (result && makeCard) {
      const { card } = this.#parts.keep("result", sources, () => {
        const shown = new AbortController();
        return {
          card: makeCard(game, result, frame, this.#rematch.element, undefined, shown.signal),
          destroy: () => shown.abort(),
        };
      });
      this.#rematch.update(state);
      showCards(this.#side, this.#title, card, this.#rules.element);
    } else {
      const panel = this.#parts.keep("panel", sources, () => new GamePanel(this.#room, game));
      panel.update(state);
      const cards = [panel.element, this.#rules.element];
      // Whoever is solving needs the rules more than the standings.
      showCards(this.#side, race, ...(game.own && !race ? cards.reverse() : cards));
    }
  }

  /** The board must not wait for the result's code, so that is fetched while it is being played. */
  async #loadResultCard() {
    try {
      ({ resultCardFor } = await import("../result/result-card.js"));
    } catch {
      toast(common.unreachable);
    }
    this.#room.listener.onChange();
  }
}
