/** On an invite-only server, decides who is shown the gate in place of the page they asked for. */

import { ApiError, api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { redirect } from "../../shell/router.js";

/** @import { Page } from "../../shell/router.js" */

const WAYS_IN = /^\/(login|recover)\/?$/;
const OPEN_TO_THE_BANNED = /^\/(account|login|recover)\/?$/;

/** @type {Page} */
const GATE = {
  path: /^/,
  load: () => import("./gate.js"),
  styles: ["features/accounts/accounts.css"],
};

let hasCheckedForBan = false;
/** @type {Page | null} */
let banNotice = null;

/** @returns {Promise<Page | null>} */
export async function pageInstead() {
  const player = await currentPlayer();
  const { pathname, search, hash } = location;
  document.body.classList.toggle("stranger", !player);
  if (!player) {
    return WAYS_IN.test(pathname) ? null : GATE;
  }
  // They need no invitation, and must not pass it on by copying this page's address.
  if (hash.startsWith("#invite=")) {
    history.replaceState(history.state, "", pathname + search);
  }
  if (!hasCheckedForBan) {
    hasCheckedForBan = true;
    checkForBan();
  }
  return OPEN_TO_THE_BANNED.test(pathname) ? null : banNotice;
}

/** Bans are rare, so no page waits for this. */
async function checkForBan() {
  const refusal = await api("GET /server").catch((error) => error);
  if (refusal instanceof ApiError && refusal.code === "banned") {
    banNotice = { ...GATE, load: async () => (await import("./gate.js")).banPage(refusal.message) };
    redirect(location.href);
  }
}
