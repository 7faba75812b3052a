/** The search, in small. It is in the header, where it neither moves nor covers a board. */

import { headerSlot } from "../../shell/header.js";
import { el, setText } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { isOnWaitingPage, waitingPath } from "./addresses.js";
import { duels as text } from "./text.js";

/** @param {typeof import("./search.js").search} search */
export async function showSign(search) {
  const time = el("span", { class: "search-time" });
  const label = el("span", { class: "search-label" });
  const link = el("a", {}, icon("duel"), label, time);
  const cancel = iconButton("close", text.leaveQueue, () => search.stop());
  const sign = el("div", { class: "search-sign" }, link, cancel);
  let tick = 0;

  function draw() {
    clearTimeout(tick);
    if (search.levels.length === 0 || isOnWaitingPage()) {
      sign.remove();
      return;
    }
    const isOffline = search.connection.status === "lost";
    sign.classList.toggle("offline", isOffline);
    link.title = isOffline ? text.searchOffline : text.searching;
    link.href = waitingPath(search.levels);
    setText(label, link.title);
    setText(time, formatWait(search.waitedMs));
    if (!sign.isConnected) {
      headerSlot.prepend(sign);
    }
    tick = setTimeout(draw, 1000 - (search.waitedMs % 1000));
  }

  // Without its styles the sign still works.
  await Promise.allSettled([loadStylesheet("features/matchmaking/search.css")]);
  search.addEventListener("change", draw);
  draw();
}

/** @param {number} waitedMs */
export function formatWait(waitedMs) {
  const seconds = Math.max(0, Math.floor(waitedMs / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
