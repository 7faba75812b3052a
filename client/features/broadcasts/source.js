/** Asks the server what a broadcast has on air, again and again, through any outage. */

import { ApiError, api } from "../../net/api.js";
import { checkVersion } from "../../net/upgrades.js";

/**
 * @import { Broadcast } from "../../net/schema.js"
 * @typedef {{ kind: string, id: string }} Channel
 */

const RETRY_MS = 3000;
const REFUSED_RETRY_MS = 15_000;
const REFUSALS = [400, 401, 403, 404, 409];

/** @param {Channel} channel */
export function fetchBroadcast({ kind, id }) {
  if (kind === "room") {
    return api("GET /broadcasts/room/{code}", { code: id });
  }
  return api(kind === "t" ? "GET /broadcasts/t/{id}" : "GET /broadcasts/player/{id}", { id });
}

export class Source {
  /** @type {ApiError | null} Why there is nothing for this viewer. */
  refusal = null;
  isLost = false;
  #channel;
  #listener;
  #signal;
  #timer = 0;
  #asked = 0;

  /**
   * @param {Channel} channel
   * @param {object} listener
   * @param {(broadcast: Broadcast | null) => void} listener.onAnswer Null if it was refused.
   * @param {() => void} listener.onLost
   * @param {() => number} listener.waitMs
   * @param {AbortSignal} signal
   */
  constructor(channel, listener, signal) {
    this.#channel = channel;
    this.#listener = listener;
    this.#signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    document.addEventListener("visibilitychange", () => this.askIn(0), { signal });
    this.#ask();
  }

  /** @param {number} waitMs Spread a little, so that a crowd does not ask all at once. */
  askIn(waitMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), waitMs * (0.75 + Math.random() / 2));
  }

  async #ask() {
    this.#asked += 1;
    const turn = this.#asked;
    const answer = await fetchBroadcast(this.#channel).catch((error) =>
      error instanceof ApiError ? error : Promise.reject(error),
    );
    if (turn !== this.#asked || this.#signal.aborted) {
      return;
    }
    const failure = answer instanceof ApiError ? answer : null;
    if (failure && !REFUSALS.includes(failure.status)) {
      this.isLost = true;
      this.#listener.onLost();
      this.askIn(RETRY_MS);
      return;
    }
    if (this.isLost) {
      checkVersion();
    }
    this.isLost = false;
    this.refusal = failure;
    this.#listener.onAnswer(answer instanceof ApiError ? null : answer);
    this.askIn(failure ? REFUSED_RETRY_MS : this.#listener.waitMs());
  }
}
