/** The list of tournaments at /tournaments, and the form at /tournaments/new. */

import { ApiError, api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { setTitle } from "../../shell/router.js";
import { card, emptyState } from "../../ui/data-table.js";
import { el, linkButton } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notice } from "../../ui/notice.js";
import { loadPage } from "../../ui/page-data.js";
import { drawnOnChange } from "../../ui/parts.js";
import { creationForm } from "./form.js";
import { tournamentList } from "./list.js";
import { creation, tournaments as text } from "./text.js";

/**
 * @import { Visit } from "../../shell/router.js"
 * @import { TournamentList } from "../../net/schema.js"
 * @typedef {Omit<TournamentList, "now">} Listing
 */

const REFRESH_MS = 15_000;
const GROUPS = /** @type {const} */ (["running", "upcoming", "called_off", "finished"]);

/** @param {Visit} visit */
export function mount(visit) {
  if (visit.params.view) {
    setTitle(creation.title);
    const fetchData = () => Promise.all([currentPlayer(), fetchChoices(visit.query)]);
    loadPage(visit, fetchData, ([player, choices]) => {
      visit.root.replaceChildren(player && !player.guest ? formPage(choices) : accountNotice());
    });
  } else {
    setTitle(text.title);
    loadPage(visit, fetchListing, (listing) => showList(visit, listing));
  }
}

/** @returns {Promise<Listing>} */
async function fetchListing() {
  const { running, upcoming, called_off, finished } = await api("GET /tournaments");
  return { running, upcoming, called_off, finished };
}

/**
 * `club` chooses one of the player's clubs, `repeat` a weekly one, and `schedule` one to change.
 * @param {URLSearchParams} query
 * @returns {Promise<import("./form.js").Choices>}
 */
async function fetchChoices(query) {
  const [id, scheduleId] = [query.get("club"), query.get("schedule")];
  const [{ variants }, { now }, { clubs }, events] = await Promise.all([
    api("GET /variants"),
    api("GET /tournaments"),
    api("GET /clubs"),
    id && scheduleId ? api("GET /clubs/{id}/events", { id }) : null,
  ]);
  const club = clubs.find((each) => each.id === id);
  const schedule = events?.schedules.find((each) => each.id === scheduleId);
  // The form would otherwise make a public tournament of what was meant for a club.
  if (id && !club) {
    throw new ApiError(404, creation.missingClub);
  }
  if (scheduleId && !schedule) {
    throw new ApiError(404, creation.missingSchedule);
  }
  return { variants, now, clubs, club, schedule, repeats: query.has("repeat") };
}

/** @param {import("./form.js").Choices} choices */
function formPage(choices) {
  const { club, schedule } = choices;
  const href = club ? `/clubs/${club.id}/events` : "/tournaments";
  const back = el("a", { class: "small", href }, el("bdi", {}, club?.name ?? text.title));
  const title = schedule ? creation.changeTitle : creation.title;
  setTitle(title);
  const header = el("header", {}, back, el("h1", {}, title));
  return el("div", { class: "page tournaments" }, header, creationForm(choices));
}

function accountNotice() {
  const register = linkButton(creation.register, "/register", "primary");
  return notice("trophy", creation.needsAccount, register, linkButton(creation.logIn, "/login"));
}

/**
 * @param {Visit} visit
 * @param {Listing} listing
 */
function showList({ root, signal }, listing) {
  const groups = drawnOnChange(el("div", { class: "stack" }), groupCards);
  const words = el("div", {}, el("h1", {}, text.title), el("p", { class: "muted" }, text.pitch));
  const create = linkButton([icon("plus"), text.create], "/tournaments/new", "primary");
  const header = el("header", { class: "spread" }, words, create);
  // A list that is a little behind is still of use, so a failure needs no words.
  const refresh = () => document.hidden || fetchListing().then(groups.show, () => {});
  const refreshing = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(refreshing));
  groups.show(listing);
  root.replaceChildren(el("div", { class: "page tournaments" }, header, groups.element));
}

/** @param {Listing} listing */
function groupCards(listing) {
  const cards = GROUPS.filter((group) => listing[group].length).map((group) =>
    card(text.groups[group], tournamentList(listing[group])),
  );
  return cards.length ? cards : [emptyState("trophy", text.empty, null, null)];
}
