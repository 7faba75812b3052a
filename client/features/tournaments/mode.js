/** What a room shows before and after a tournament's game, and the way back to the tournament. */

import { traitsOf } from "../../game/modes.js";
import { describeBoard } from "../../game/settings/summary.js";
import { redirect } from "../../shell/router.js";
import { button, el, linkButton, setText } from "../../ui/dom.js";
import { casters as casterText, heats as text } from "./text.js";

/**
 * @import { Snapshot } from "../../net/schema.js"
 * @import { Room } from "../../game/room/room.js"
 */

const RESULT_SHOWN_MS = 5000;

/** @type {import("../../game/modes.js").Views} */
export const views = {
  styles: [],
  betweenGames: (room, state, signal) => new BetweenGames(room, state, signal),

  advice({ players, you }, { own }) {
    const rivalsAway = players.every(({ id, online }) => id === you || !online);
    const words = players.length === 2 ? text.rivalAway : text.rivalsAway;
    return own?.state === "playing" && rivalsAway ? words : undefined;
  },
};

class BetweenGames {
  #room;
  #address;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #returning;
  #status = el("p", { class: "muted small", role: "status" });
  #stay = button(text.stay, () => this.#stayHere(), "large");

  /**
   * @param {Room} room
   * @param {Snapshot} state
   * @param {AbortSignal} signal
   */
  constructor(room, state, signal) {
    this.#room = room;
    this.#address = traitsOf(state.settings).exit(state.settings);
    this.#stay.hidden = true;
    this.before = waitingCard(state);
    const back = linkButton(text.back, this.#address, "large lead primary");
    const actions = el("div", { class: "ready-control" }, back, this.#stay, this.#status);
    this.after = { element: el("div", { class: "rematch" }, actions), update() {} };
    signal.addEventListener("abort", () => clearTimeout(this.#returning));
  }

  /** At each message, not each frame: a hidden tab must get back for its next game too. */
  onChange() {
    const { state, seat } = this.#room;
    if (state && !seat && location.pathname.startsWith("/r/")) {
      // The broadcast names the event, and follows a tie from room to room.
      redirect(`/tv/room/${state.room}`);
    } else if (state?.phase === "finished" && seat && this.#returning === undefined) {
      this.#returning = setTimeout(() => redirect(this.#address), RESULT_SHOWN_MS);
      this.#stay.hidden = false;
      setText(this.#status, text.returning);
    }
  }

  #stayHere() {
    clearTimeout(this.#returning);
    this.#stay.hidden = true;
    setText(this.#status, text.staying);
  }
}

/** @param {Snapshot} state */
function waitingCard({ settings, seated, casters = [] }) {
  const names = casters.map(({ name }) => name);
  const count = el("p", { role: "status" });
  const title = el("h1", {}, seated ? text.title : text.watchedTitle);
  return {
    element: el(
      "section",
      { class: "card waiting-card" },
      el("header", {}, title, el("p", { class: "muted" }, describeBoard(settings))),
      el("span", { class: "spinner" }),
      count,
      el("p", { class: "muted small" }, text.startsAnyway),
      names.length > 0 && el("p", {}, casterText.notice({ names, count: names.length })),
    ),
    /** @param {Snapshot} state */
    update({ players }) {
      setText(
        count,
        text.here({ count: players.filter(({ online }) => online).length, seats: players.length }),
      );
    },
  };
}
