/** Keeps up with who is waiting for a duel. Until somebody is, it needs no other code. */

import { api } from "../../net/api.js";
import { el } from "../../ui/dom.js";

/** Asking serves a stranger too, who has no socket. The server answers from memory. */
const POLL_MS = 2000;
const IDLE_POLL_MS = 10_000;
const IDLE_AFTER_MS = 5 * 60_000;

/**
 * A card that is hidden while it has nobody to show.
 * @param {AbortSignal} signal
 * @param {{ most?: number, onState?(state: "empty" | "listed" | "failed"): void }} [options]
 */
export function waitingPlayers(signal, { most, onState } = {}) {
  const card = el("section", { class: "card waiting-players", hidden: true });
  /** @type {import("./waiting-rows.js").WaitingRows | undefined} */
  let rows;
  let activeMs = performance.now();
  let askedMs = -Infinity;
  let isAsking = false;

  async function refresh() {
    const now = performance.now();
    const isResting = now - activeMs > IDLE_AFTER_MS && now - askedMs < IDLE_POLL_MS;
    if (document.hidden || isAsking || isResting) {
      return;
    }
    askedMs = now;
    isAsking = true;
    try {
      const { waiting } = await api("GET /queue");
      if (waiting.length > 0) {
        rows ??= await (await import("./waiting-rows.js")).waitingRows(card, signal, most);
      }
      rows?.show(waiting);
      card.hidden = waiting.length === 0;
      onState?.(card.hidden ? "empty" : "listed");
    } catch {
      card.hidden = true;
      onState?.("failed");
    }
    isAsking = false;
  }

  const noteActivity = () => {
    activeMs = performance.now();
  };
  const polling = setInterval(refresh, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(polling));
  for (const type of ["pointerdown", "keydown", "focus"]) {
    addEventListener(type, noteActivity, { signal, capture: true });
  }
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return card;
}
