/** The room's settings: a form for the host, and a picture and a summary for the others. */

import { BoardWidget } from "../board/board.js";
import { RuleCard } from "../play/puzzle.js";
import { kitOf } from "../room/modes.js";
import { settingsForm } from "../settings/form.js";
import { describeBoard, describeRules } from "../settings/summary.js";
import { lobby as text } from "../text/lobby.js";
import { el, setChildren, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @import { Settings } from "../net/protocol.js"
 * @import { Room } from "../room/room.js"
 */

export class SettingsCard {
  #room;
  #form;
  /** Makes the form that is on show. */
  #formMaker = settingsForm;
  #widget;
  #board = el("p", { class: "muted small" });
  #rules = el("ul", { class: "rules" });
  #summary;
  #variant;

  /**
   * @param {Room} room
   * @param {AbortSignal} signal
   */
  constructor(room, signal) {
    const preview = el("div", { class: "board-preview", "aria-hidden": "true" });
    const footnote = el("p", { class: "muted small" }, text.hostChooses);
    this.#room = room;
    this.#form = this.#newForm();
    this.#widget = new BoardWidget(preview, { interactive: false });
    this.#summary = el("div", { class: "stack" }, preview, this.#rules, footnote);
    this.#variant = new RuleCard(signal);
    const header = el("header", {}, el("h2", {}, text.settings), this.#board);
    this.element = el(
      "section",
      { class: "card" },
      header,
      this.#variant.element,
      this.#form.element,
      this.#summary,
    );
    signal.addEventListener("abort", () => this.#widget.destroy());
  }

  /** @param {Settings} settings */
  update(settings) {
    const kit = kitOf(settings.mode);
    const formMaker = kit?.settingsForm ?? settingsForm;
    if (formMaker !== this.#formMaker) {
      const { element } = this.#form;
      this.#formMaker = formMaker;
      this.#form = this.#newForm();
      element.replaceWith(this.#form.element);
    }
    this.#form.element.hidden = !this.#room.isHost;
    this.#summary.hidden = this.#room.isHost;
    if (this.#room.isHost) {
      this.#form.show(settings);
    }
    this.#widget.reset(settings.width, settings.height);
    this.#variant.show(settings.variant);
    setText(this.#board, describeBoard(settings));
    const facts = (kit?.describeRules ?? describeRules)(settings);
    const rules = facts.map((rule) => el("li", {}, icon("check"), rule));
    setChildren(this.#rules, ...rules);
  }

  #newForm() {
    return this.#formMaker((change) => this.#room.send({ type: "settings", ...change }));
  }
}
