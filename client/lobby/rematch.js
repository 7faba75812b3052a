/** What follows a result: the running score, and the offer of another game. */

import { lobby as text } from "../text/lobby.js";
import { settings as settingsText } from "../text/settings.js";
import { button, el, setChildren } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { chip, playerName } from "../ui/player.js";
import { leaveButton } from "./leave.js";
import { ReadyControl } from "./ready-control.js";

/**
 * @import { Snapshot } from "../net/protocol.js"
 * @import { Room } from "../room/room.js"
 */

const LEADERS_SHOWN = 3;

export class RematchPanel {
  #ready;
  #score = el("p", { class: "score" });

  /**
   * @param {Room} room
   * @param {() => void} onShowRoom
   */
  constructor(room, onShowRoom) {
    const showRoom = button([icon("sliders"), text.roomAndSettings], onShowRoom, "large");
    this.#ready = new ReadyControl(room, showRoom, leaveButton(room));
    this.element = el("div", { class: "rematch" }, this.#score, this.#ready.element);
  }

  /** @param {Snapshot} state */
  update(state) {
    const { players, settings } = state;
    const isTeam = settings.mode === "shared" && !settings.competitive;
    this.#score.hidden = isTeam || !players.some(({ wins }) => wins > 0);
    setChildren(this.#score, ...scoreLine(state));
    this.#ready.update(state);
  }
}

/** @param {Snapshot} state */
export function scoreLine({ players, series_winner, settings }) {
  const scorers = players.filter(({ wins }) => wins > 0 || players.length <= LEADERS_SHOWN);
  const leaders = scorers.sort((a, b) => b.wins - a.wins).slice(0, LEADERS_SHOWN);
  const champion = players.find(({ id }) => id === series_winner);
  const { best_of = 1 } = settings;
  const label = best_of > 1 ? settingsText.facts.bestOf(best_of) : text.score;
  return [
    champion ? chip(text.seriesWinner(champion.name), "good") : chip(label),
    ...leaders.map(({ name, wins }) => el("span", {}, playerName(name), el("b", {}, `${wins}`))),
  ];
}
