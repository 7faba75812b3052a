/** The leagues that a player has won, for their profile. */

import { api } from "../../net/api.js";
import { card } from "../../ui/data-table.js";
import { el } from "../../ui/dom.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { medal } from "../tournaments/summary.js";
import { leaguePath, monthName } from "./months.js";
import { league as text } from "./text.js";

/**
 * Hidden until there is something to show.
 * @param {string} id The player's.
 */
export function leagueTrophiesCard(id) {
  const list = el("ul", { class: "trophies" });
  const element = card(text.trophies, list);
  element.hidden = true;

  async function fill() {
    const { trophies } = await api("GET /players/{id}/league-trophies", { id });
    if (trophies.length > 0) {
      await loadStylesheet("features/tournaments/tournaments.css");
      list.replaceChildren(...trophies.map(trophyLine));
      element.hidden = false;
    }
  }

  fill().catch(() => null);
  return element;
}

/** @param {import("../../net/schema.js").LeagueTrophy} trophy */
function trophyLine({ club, month, points }) {
  const name = el("bdi", { class: "name" }, club.name);
  const link = el("a", { class: "player-link", href: leaguePath(club.id, month) }, name);
  const about = `${monthName(month)} · ${text.total({ count: points })}`;
  return el("li", {}, medal(1), el("div", {}, link, el("p", { class: "muted small" }, about)));
}
