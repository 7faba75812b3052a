/** The home page's cards that load after its board, which therefore never waits for them. */

import { currentPlayer } from "../../net/identity.js";
import { el } from "../../ui/dom.js";

const MOST_WAITING = 3;

/** @param {AbortSignal} signal */
export function waitingCard(signal) {
  return lateCard(signal, async () => {
    const { waitingPlayers } = await import("../matchmaking/waiting-players.js");
    return () => waitingPlayers(signal, { most: MOST_WAITING });
  });
}

/**
 * A stranger is in no club, and so fetches nothing for it.
 * @param {AbortSignal} signal
 */
export function standingCard(signal) {
  return lateCard(signal, async () => {
    const code = (await currentPlayer()) && (await import("../leagues/home-card.js"));
    return code && (() => code.clubCard(signal));
  });
}

/**
 * Holds the card's place, and takes up no room.
 * @param {AbortSignal} signal
 * @param {() => Promise<(() => HTMLElement) | null>} load
 */
function lateCard(signal, load) {
  const place = el("div", { hidden: true });
  async function fill() {
    // The page works without it.
    const make = await load().catch(() => null);
    if (make && !signal.aborted) {
      place.replaceWith(make());
    }
  }
  requestAnimationFrame(() => setTimeout(fill));
  return place;
}
