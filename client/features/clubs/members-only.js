/** Loads a page that may be a private club's. A link in a chat often opens in another browser. */

import { ApiError } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { linkButton } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { loadPage } from "../../ui/page-data.js";
import { membersOnly as text } from "./text.js";

/**
 * As `loadPage`, but if there is nothing to see, one who is not logged in is shown the ways in.
 * @template Data
 * @param {import("../../shell/router.js").Visit} visit
 * @param {() => Promise<Data>} fetchData
 * @param {(data: Data) => void} show
 * @param {string} title
 */
export function loadMembersPage(visit, fetchData, show, title) {
  /** @param {unknown} error */
  async function keepIfLoginMayHelp(error) {
    if (error instanceof ApiError && error.status === 404) {
      const player = await currentPlayer();
      if (!player || player.guest) {
        return error;
      }
    }
    throw error;
  }

  /** @param {Data | ApiError} answer */
  function draw(answer) {
    if (answer instanceof ApiError) {
      const next = new URLSearchParams({ next: location.pathname + location.search });
      const words = { title, detail: text.detail({ refusal: answer.message }) };
      const logIn = linkButton(text.logIn, `/login?${next}`, "primary");
      visit.root.replaceChildren(notice("search", words, logIn));
    } else {
      show(answer);
    }
  }

  loadPage(visit, () => fetchData().catch(keepIfLoginMayHelp), draw, title);
}
