/** A moderator's buttons. */

import { messageOf } from "../account/form.js";
import { api } from "../net/api.js";
import { moderation as text } from "../text/moderation.js";
import { button, el } from "../ui/dom.js";
import { choiceField } from "../ui/fields.js";
import { playerName } from "../ui/player.js";
import { toast } from "../ui/toast.js";
import { formDialog, proseField } from "./form-dialog.js";

/**
 * @import { Game, Person, Subject } from "./answers.js"
 * @import { Values } from "../account/form.js"
 */

const USUAL_HOURS = { mute: "24", ban: "168" };

export class Actions {
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * All that can be done to this player and this game as they stand.
   * @param {Subject} subject
   */
  on({ player, game }) {
    const buttons = [];
    if (player && !player.moderator) {
      buttons.push(player.muted_until ? this.lift("mute", player) : this.#impose("mute", player));
      buttons.push(player.banned_until ? this.lift("ban", player) : this.#impose("ban", player));
    }
    return game && !game.void ? [...buttons, this.#void(game)] : buttons;
  }

  /**
   * @param {"mute" | "ban"} kind
   * @param {Person} player
   */
  lift(kind, player) {
    return this.#atOnce(text.actions[`un${kind}`], `/players/${player.id}/un${kind}`, "");
  }

  /** @param {string} report */
  removeLine(report) {
    return this.#atOnce(text.actions.removeLine, `/reports/${report}/remove-line`, "");
  }

  /** @param {string} path Of the report or the mark. */
  dismiss(path) {
    return this.#atOnce(text.actions.dismiss, `${path}/dismiss`, "quiet");
  }

  /**
   * @param {"mute" | "ban"} kind
   * @param {Person} player
   */
  #impose(kind, player) {
    const { verb, detail, done } = text.actions[kind];
    return button(verb, () => {
      let hours = USUAL_HOURS[kind];
      const length = choiceField({ label: text.length, options: text.lengths }, (chosen) => {
        hours = chosen;
      });
      length.show(hours);
      const fields = [
        el(
          "div",
          { class: "quoted" },
          playerName(player.name),
          el("p", { class: "muted" }, detail),
        ),
        length.element,
        proseField(text.reasonShown, { name: "reason", required: true }),
      ];
      const submit = (/** @type {Values} */ { reason }) => {
        const penalty = { reason, hours: hours === "never" ? null : Number(hours) };
        return this.#send(`/players/${player.id}/${kind}`, penalty, done);
      };
      formDialog(verb, { verb, fields, submit });
    });
  }

  /** @param {Game} game */
  #void(game) {
    const { verb, detail, done } = text.actions.void;
    return button(verb, () => {
      const fields = [
        el("p", { class: "muted" }, detail),
        proseField(text.reasonLogged, { name: "reason", required: true }),
      ];
      const submit = (/** @type {Values} */ { reason }) =>
        this.#send(`/games/${game.id}/void`, { reason }, done);
      formDialog(verb, { verb, fields, submit });
    });
  }

  /**
   * @param {{ verb: string, done: string }} words
   * @param {string} path
   * @param {string} variant
   */
  #atOnce({ verb, done }, path, variant) {
    const act = () =>
      this.#send(path, {}, done).catch((error) => {
        toast(messageOf(error));
        // Another moderator may have come first.
        this.#onChange();
      });
    return button(verb, act, variant);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {string} done
   */
  async #send(path, body, done) {
    await api(`/moderation${path}`, "POST", body);
    toast(done);
    this.#onChange();
  }
}
