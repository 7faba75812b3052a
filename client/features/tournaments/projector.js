/** A tournament for a wall: its live games, its bracket or standings, and a QR code to join by. */

import { fetchServerInfo } from "../../net/server-info.js";
import { el, linkButton, setText } from "../../ui/dom.js";
import { heading } from "./heading.js";
import { podium } from "./podium.js";
import { projectedBracket } from "./projected-bracket.js";
import { projectedGames } from "./projected-games.js";
import { standingsTable } from "./standings.js";
import { casters, tournaments as text } from "./text.js";

/** @import { TournamentPage } from "../../net/schema.js" */

/** The games of so many leaders take turns on the wall. */
export const FOLLOWED_LINES = 32;
const SHOWN_LINES = 10;
const TICK_MS = 1000;

/**
 * @param {TournamentPage} first
 * @param {AbortSignal} signal
 */
export function projector(first, signal) {
  const { id } = first.tournament;
  const [top, winners, games] = [heading(first, signal), podium(), projectedGames(signal)];
  const [bracket, table] = [projectedBracket(), standingsTable(first.tournament)];
  const address = el("p", { class: "muted address" });
  const [count, notice] = [el("p"), el("p", { class: "muted small" })];
  const wayIn = el(
    "section",
    { class: "card way-in-code" },
    el("img", { src: `/api/v1/tournaments/${id}/qr`, alt: "" }),
    el("div", {}, el("h2", {}, text.scanToJoin), address, count, notice),
  );
  fetchServerInfo().then(({ invite_base }) => setText(address, `${invite_base}/t/${id}`));
  const parts = [bracket.element, table.element, wayIn, winners.element];
  const side = el("div", { class: "projected-side" }, ...parts);
  let page = first;

  function draw() {
    const { tournament, standings } = page;
    games.show(page);
    bracket.show(page.bracket, games.element.hidden ? 4 : 2);
    for (const part of [winners, table]) {
      part.show({ ...page, standings: standings.slice(0, SHOWN_LINES), you: null });
    }
    table.element.hidden = page.bracket.length > 0;
    wayIn.hidden = !tournament.takes_entries;
    setText(count, text.players({ count: tournament.players }));
    const names = tournament.casters.map(({ name }) => name);
    setText(notice, names.length ? casters.notice({ names, count: names.length }) : "");
  }

  const ticking = setInterval(draw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element: el(
      "div",
      { class: "page tournament projector" },
      top.element,
      el("div", { class: "projected" }, games.element, side),
      linkButton(text.leaveProjector, `/t/${id}`, "quiet link"),
    ),
    /** @param {TournamentPage} latest */
    show(latest) {
      page = latest;
      top.show(page);
      draw();
    },
  };
}
