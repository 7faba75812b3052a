/** What a broadcast's page has and its stream has not: the choice of game, and the ways on. */

import { keepInAddress } from "../../shell/router.js";
import { button, el, linkButton, setChildren, setText } from "../../ui/dom.js";
import { Parts } from "../../ui/parts.js";
import { roundOf } from "./billing.js";
import { openStreamDialog } from "./stream-dialog.js";
import { stream, broadcast as text } from "./text.js";

/**
 * @import { BilledGame } from "../../net/schema.js"
 * @import { Director } from "./director.js"
 * @import { Replay } from "./replay.js"
 * @import { Channel } from "./source.js"
 */

export class Controls {
  element = el("div", { class: "tv-controls" });
  #channel;
  #director;
  #parts = new Parts();
  #actions = el("div", { class: "actions" });
  #games = el("div", { class: "tv-games", role: "group", "aria-label": text.games });
  /** @type {Replay | null} */
  #replay = null;
  #pause = button("", () => this.#togglePause());
  #stream = button(stream.open, () => openStreamDialog(this.#casts));
  #casts = false;

  /**
   * @param {Channel} channel
   * @param {Director} director
   */
  constructor(channel, director) {
    this.#channel = channel;
    this.#director = director;
  }

  /** @param {Replay | null} replay The one on show. */
  update(replay) {
    const { broadcast, tuned, last, games, favourite } = this.#director;
    const { kind, id } = this.#channel;
    const state = tuned?.room.state;
    const event = broadcast?.event ?? (replay && last?.bill.event);
    this.#replay = replay;
    this.#casts ||= Boolean(state?.casters?.some((caster) => caster.id === state.you));
    setText(this.#pause, replay?.isPaused ? text.resume : text.pause);
    setChildren(
      this.#actions,
      replay && this.#pause,
      this.#link(text.toReplay, replay && `/g/${last?.id}/replay`),
      this.#link(text.wholeTournament, kind !== "t" && event?.id && `/tv/t/${event.id}`),
      this.#link(text.toTournament, event?.id && `/t/${event.id}`),
      this.#link(text.toRoom, state && !tuned.bill.event && `/r/${state.room}?watch`),
      this.#link(text.toProfile, kind === "player" && `/p/${id}`),
      this.#stream,
    );
    const hasChoice = kind === "t" && games.length > (favourite ? 0 : 1);
    this.#showGames(hasChoice ? games : []);
    setChildren(this.element, hasChoice && this.#games, this.#actions);
  }

  /**
   * @param {string} label
   * @param {string | false | null | undefined} address
   */
  #link(label, address) {
    return this.#parts.keep(label, [address], () => (address ? linkButton(label, address) : null));
  }

  #togglePause() {
    this.#replay?.toggle();
    this.update(this.#replay);
  }

  /** @param {BilledGame[]} games */
  #showGames(games) {
    const { favourite, broadcast, tuned } = this.#director;
    const automatic = this.#choice(0, text.automatic, text.automaticHint, null);
    automatic.setAttribute("aria-pressed", String(!favourite));
    const choices = games.map((game, index) => {
      const round = roundOf({ game, event: broadcast?.event });
      const choice = this.#choice(index + 1, nameOf(game), round, game.sides[0]?.player.id);
      const isChosen = game.sides.some(({ player }) => player.id === favourite);
      choice.setAttribute("aria-pressed", String(isChosen));
      choice.classList.toggle("on-air", game.room === tuned?.bill.game.room);
      return choice;
    });
    setChildren(this.#games, automatic, ...choices);
  }

  /**
   * @param {number} place
   * @param {string} label
   * @param {string} detail
   * @param {string | null} player
   */
  #choice(place, label, detail, player) {
    const choose = () => {
      keepInAddress("follow", player);
      this.#director.prefer(player);
    };
    return this.#parts.keep(`choice ${place}`, [label, detail, player], () =>
      button([el("span", {}, label), el("small", {}, detail)], choose),
    );
  }
}

/** @param {BilledGame} game */
function nameOf({ sides, field }) {
  const [one = "", other = ""] = sides.map(({ player }) => player.name);
  return field === 2 ? text.versus({ one, other }) : text.field({ name: one, count: field - 1 });
}
