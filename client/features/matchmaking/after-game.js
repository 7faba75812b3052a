/** What follows a duel: a rematch, or a new opponent. */

import { Stored } from "../../common/storage.js";
import { scoreLine } from "../../game/lobby/score.js";
import { lobby } from "../../game/lobby/text.js";
import { button, el, linkButton, setChildren, setText } from "../../ui/dom.js";
import { duels as text } from "./text.js";

/**
 * @import { SeatView, Snapshot } from "../../net/schema.js"
 * @import { Room } from "../../game/room/room.js"
 */

/** @type {Stored<string>} The home page's note of a game under way in this tab. */
const soloRoom = new Stored("sessionStorage", "solo-room");

export class AfterDuel {
  #room;
  #score = el("p", { class: "score" });
  #status = el("p", { class: "muted small", role: "status" });
  #rematch;
  #next;

  /**
   * @param {Room} room
   * @param {string} level
   */
  constructor(room, level) {
    const toggle = () => room.send({ type: "ready", ready: !room.seat?.ready });
    this.#room = room;
    this.#rematch = button("", toggle, "large lead");
    this.#next = linkButton("", `/quick/${level}`, "large lead");
    const actions = el("div", { class: "ready-control" }, this.#rematch, this.#next, this.#status);
    const solo = soloRoom.read() && linkButton(text.backToSolo, "/", "quiet");
    this.element = el("div", { class: "rematch" }, this.#score, actions, solo);
  }

  /** @param {Snapshot} state */
  update(state) {
    const { seat, connection } = this.#room;
    const rival = state.players.find(({ id }) => id !== state.you);
    const offered = Boolean(seat && rival?.ready && rival.online);
    const gamesWon = state.players.reduce((sum, { wins }) => sum + wins, 0);
    this.#score.hidden = gamesWon < 2 || state.players.length < 2;
    setChildren(this.#score, ...scoreLine(state));
    this.#rematch.hidden = !seat || !rival;
    this.#rematch.disabled = connection.status !== "open" || !(rival?.online || seat?.ready);
    this.#rematch.classList.toggle("primary", offered);
    this.#next.classList.toggle("primary", !offered);
    const offer = offered ? text.acceptRematch : lobby.rematch;
    setText(this.#rematch, seat?.ready ? text.cancelRematch : offer);
    setText(this.#next, seat ? text.newOpponent : text.findOpponent);
    setText(this.#status, seat ? statusOf(seat, rival) : "");
  }
}

/**
 * @param {SeatView} seat
 * @param {SeatView | undefined} rival
 */
function statusOf(seat, rival) {
  if (!rival?.online) {
    return text.opponentLeft;
  }
  if (seat.ready) {
    return lobby.waitingFor({ name: rival.name });
  }
  return rival.ready ? text.rematchOffered({ name: rival.name }) : "";
}
