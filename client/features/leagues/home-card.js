/** Where you stand in your clubs today, for the home page. Only a member fetches the drawing. */

import { api } from "../../net/api.js";
import { el } from "../../ui/dom.js";

/**
 * Hidden until there is something to show.
 * @param {AbortSignal} signal
 */
export function clubCard(signal) {
  const element = el("section", { class: "card own-clubs", hidden: true });
  api("GET /me/leagues")
    .then(async ({ clubs }) => {
      if (clubs.length && !signal.aborted) {
        await (await import("./own-standings.js")).showStandings(element, clubs);
      }
    })
    // The rest of the home page stands without it.
    .catch(() => {});
  return element;
}
