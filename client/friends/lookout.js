/** Only a player with friends or requests pays for the feed's code and its socket. */

import { api } from "../net/api.js";
import { currentPlayer, onPlayerChange } from "../net/identity.js";

const LOOK_MS = 30_000;

export function lookOutForFriends() {
  let isWorthAsking = false;
  const looking = setInterval(() => isWorthAsking && !document.hidden && look(false), LOOK_MS);

  /** @param {boolean} atPageLoad */
  async function look(atPageLoad) {
    try {
      const { friends, asked, asking } = await api("/friends");
      if (friends.length + asked.length + asking.length > 0) {
        clearInterval(looking);
        // Requests that were already waiting are for the friends page, not for every page load.
        (await import("./feed.js")).startFriends(atPageLoad ? asking : []);
      }
    } catch {
      // A server that is out of reach is reported by the page, which needs it more.
    }
  }

  onPlayerChange(() => {
    isWorthAsking = true;
  });
  currentPlayer().then(
    (player) => player && look(true),
    () => {},
  );
}
