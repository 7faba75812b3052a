/** The button that starts a game or a rematch, with a line on what the room is waiting for. */

import { lobby as text } from "../text/lobby.js";
import { button, el, linkButton, setChildren, setText } from "../ui/dom.js";

/**
 * @import { Snapshot } from "../net/protocol.js"
 * @import { Room } from "../room/room.js"
 */

export class ReadyControl {
  element = el("div", { class: "ready-control" });
  #room;
  #toggle;
  #takeSeat;
  #others;
  #status = el("p", { class: "muted small", role: "status" });

  /**
   * @param {Room} room
   * @param {HTMLElement[]} others Buttons to set beside it.
   */
  constructor(room, ...others) {
    const toggle = () => room.send({ type: "ready", ready: !room.seat?.ready });
    this.#room = room;
    this.#others = others;
    this.#toggle = button("", toggle, "large lead");
    this.#takeSeat = linkButton(text.takeSeat, `/r/${room.code}`, "large lead primary");
  }

  /** @param {Snapshot} state */
  update(state) {
    const { seat, watching, connection } = this.#room;
    const offer = state.phase === "finished" ? text.rematch : text.imReady;
    setText(this.#toggle, seat?.ready ? text.takeBack : offer);
    this.#toggle.classList.toggle("primary", !seat?.ready);
    this.#toggle.disabled = connection.status !== "open";
    setText(this.#status, this.#statusFor(state));
    const lead = watching ? this.#takeSeat : seat && this.#toggle;
    setChildren(this.element, lead, ...this.#others, this.#status);
  }

  /** @param {Snapshot} state */
  #statusFor({ players, settings }) {
    const { seat, watching } = this.#room;
    const ready = players.filter((player) => player.ready && player.online);
    const missing = players.filter((player) => !ready.includes(player));
    if (!seat) {
      return watching ? text.youWatch : text.youWait;
    }
    if (players.length < 2) {
      return settings.mode === "solo" ? "" : text.needsFriend;
    }
    if (missing.length === 0) {
      return text.preparing;
    }
    if (seat.ready) {
      return text.waitingFor(missing[0].name, missing.length - 1);
    }
    return ready.length ? text.othersReady(ready[0].name, ready.length - 1) : text.startsWhenReady;
  }
}
