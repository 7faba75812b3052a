/** A room that is not known yet: its socket waits in the queue until a snapshot names it. */

import { Room } from "../room/room.js";

export class QueuedRoom extends Room {
  /** Everyone in this queue; 0 until the server has counted us. */
  waiting = 0;
  /** Another tab has this player's place. */
  replaced = false;

  /** @param {string} level */
  queue(level) {
    this.replaced = false;
    this.waiting = 0;
    this.begin({ type: "queue", level });
  }

  /** @param {import("../net/protocol.js").Message} message */
  receive(message) {
    if (message.type === "queued") {
      this.waiting = message.waiting;
    } else if (message.type === "unqueued") {
      this.replaced = true;
      this.connection.close();
    } else if (message.type === "left" && !this.state) {
      // The duel was called off before we got in.
      this.enter();
    } else {
      super.receive(message);
    }
  }
}
