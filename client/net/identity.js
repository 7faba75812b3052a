/** Who is playing. A visitor becomes a guest only when there is something to keep. */

import { api } from "./api.js";

/** @import { Player } from "./protocol.js" */

const changes = new EventTarget();
/** @type {Player | null} */
let known = null;
/** @type {Promise<Player | null> | null} */
let lookup = null;
/** @type {Promise<Player> | null} */
let creation = null;

/** @returns {Promise<Player | null>} */
export async function currentPlayer() {
  if (known) {
    return known;
  }
  // A stranger is asked about each time, because another tab may have made the guest since.
  lookup ??= api("/me")
    .then(({ player }) => player && remember(player))
    .finally(() => {
      lookup = null;
    });
  return lookup;
}

/** @returns {Promise<Player>} */
export function ensurePlayer() {
  creation ??= currentPlayer()
    .then(async (player) => player ?? remember((await api("/guests", "POST", {})).player))
    .finally(() => {
      creation = null;
    });
  return creation;
}

/** For when the server no longer knows our cookie. */
export function forgetPlayer() {
  known = null;
}

/** @param {string} name */
export async function rename(name) {
  await ensurePlayer();
  return remember((await api("/me", "PATCH", { name })).player);
}

/**
 * @param {(player: Player) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onPlayerChange(listener, signal) {
  changes.addEventListener("change", () => known && listener(known), { signal });
}

/** @param {Player} player */
function remember(player) {
  known = player;
  changes.dispatchEvent(new Event("change"));
  return player;
}
