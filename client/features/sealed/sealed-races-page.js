/** The form that makes a sealed race, and the player's races, at /sealed. */

import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { keepInAddress, setTitle } from "../../shell/router.js";
import { card, emptyState, reloadable } from "../../ui/data-table.js";
import { el } from "../../ui/dom.js";
import { pageIn } from "../../ui/live-table.js";
import { loadPage } from "../../ui/page-data.js";
import { pager } from "../../ui/pager.js";
import { raceForm } from "./making.js";
import { raceList } from "./race-list.js";
import { listing, making as text } from "./text.js";

/** @import { Visit } from "../../shell/router.js" */

const PAGE_SIZE = 8;

/** @param {Visit} visit */
export function mount(visit) {
  setTitle(text.title);
  loadPage(visit, fetchChoices, ({ player, variants, clubs }) => {
    const header = el(
      "header",
      {},
      el("h1", {}, text.title),
      el("p", { class: "muted" }, text.pitch),
    );
    const form = card(text.form, raceForm(player, variants, clubs, visit.query.get("club")));
    const own = card(listing.title, player ? ownRaces(visit) : noRaces());
    const columns = el("div", { class: "sealed-columns" }, form, own);
    visit.root.replaceChildren(el("div", { class: "page sealed" }, header, columns));
  });
}

async function fetchChoices() {
  const [player, { variants }] = await Promise.all([currentPlayer(), api("GET /variants")]);
  return { player, variants, clubs: player ? (await api("GET /clubs")).clubs : [] };
}

/** @param {Visit} visit */
function ownRaces({ query, signal }) {
  const list = el("div");
  const pages = pager(turnTo);
  const part = reloadable(signal, list, pages.element);

  /** @param {number} page */
  function turnTo(page) {
    keepInAddress("page", page > 1 ? String(page) : null);
    part.load(
      () => api("GET /sealed", { query: { page, page_size: PAGE_SIZE } }),
      ({ entries, total }) => {
        list.replaceChildren(total > 0 ? raceList(entries) : noRaces());
        pages.show(page, Math.ceil(total / PAGE_SIZE));
      },
    );
  }

  turnTo(pageIn(query));
  return part.element;
}

function noRaces() {
  return emptyState("key", listing.none, listing.noneDetail, null);
}
