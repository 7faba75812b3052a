/** A sealed race, at /s/ID: its invitation, its table, and in the end its winner. */

import { linkField } from "../../game/lobby/link-field.js";
import { describeBoard, describeRules } from "../../game/settings/summary.js";
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { redirect, setTitle } from "../../shell/router.js";
import { card } from "../../ui/data-table.js";
import { confirmFirst } from "../../ui/dialog.js";
import { button, el, setChildren } from "../../ui/dom.js";
import { attempt } from "../../ui/form.js";
import { formatMoment } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { Parts } from "../../ui/parts.js";
import { chip, playerLink } from "../../ui/player.js";
import { loadMembersPage } from "../clubs/members-only.js";
import { countdown } from "./countdown.js";
import { resultsCard } from "./results.js";
import { standingCard, standingSources } from "./standing.js";
import { sealed, race as text } from "./text.js";
import { raceName } from "./wording.js";

/**
 * @import { PlayerName, SealedPage, SomePlayers } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 */

/** @param {Visit} visit */
export function mount(visit) {
  const id = visit.params.id ?? "";
  const fetchData = () => Promise.all([api("GET /sealed/{id}", { id }), currentPlayer()]);
  setTitle(sealed.title);
  loadMembersPage(visit, fetchData, ([race, player]) => show(visit, race, player), sealed.missing);
}

/**
 * @param {Visit} visit
 * @param {SealedPage} first
 * @param {PlayerName | null} player
 */
function show(visit, first, player) {
  const parts = new Parts();
  const results = resultsCard(first, visit, draw);
  const clock = countdown(visit.signal, results.refresh);
  const caption = el("span", { class: "muted small" }, text.timeLeft);
  const standing = el("div", { class: "sealed-own" });
  const cards = el("div", { class: "stack sealed-cards" });
  const invitation = invitationCard(first);
  const callOff = button(text.callOff.verb, () => askToCallOff(first.id), "quiet");
  const toList = el("a", { href: "/sealed" }, text.all);

  /** @param {SealedPage} race */
  function draw(race) {
    const isOpen = race.closes_in_ms > 0;
    clock.show(race.closes_in_ms);
    caption.hidden = !isOpen;
    setChildren(
      standing,
      parts.keep("standing", standingSources(race), () => standingCard(race, player)),
    );
    setChildren(
      cards,
      isOpen && namesCard(text.playing, race.playing),
      namesCard(isOpen ? text.yetToPlay : text.didNotPlay, race.yet_to_play),
      isOpen && invitation,
      el("div", { class: "spread" }, toList, isOpen && race.may_call_off && callOff),
    );
  }

  /**
   * @param {string} title
   * @param {SomePlayers | null} players
   */
  function namesCard(title, players) {
    if (!players?.total) {
      return null;
    }
    const { named, total } = players;
    return parts.keep(title, [JSON.stringify(players)], () => {
      const names = named.map((one) => el("li", {}, playerLink(one)));
      const more = total > named.length && text.more({ count: total - named.length });
      const rest = more && el("li", { class: "muted" }, more);
      return card(title, el("ul", { class: "sealed-names" }, ...names, rest));
    });
  }

  setTitle(raceName(first));
  draw(first);
  const timer = { class: "sealed-clock", title: formatMoment(first.closes_at) };
  const header = heading(first, el("p", timer, caption, clock.element));
  const body = el("div", { class: "sealed-race" }, standing, results.element, cards);
  visit.root.replaceChildren(el("div", { class: "page sealed" }, header, body));
}

/**
 * @param {SealedPage} race
 * @param {HTMLElement} clock
 */
function heading(race, clock) {
  const { club, settings } = race;
  const toClub = club && el("a", { href: `/clubs/${club.id}` }, el("bdi", {}, club.name));
  const words = el(
    "div",
    {},
    el("h1", {}, raceName(race)),
    el("p", { class: "muted" }, describeBoard(settings)),
    toClub && el("p", { class: "muted" }, ...text.forClub.parts({ club: toClub })),
    el("p", { class: "labels" }, ...describeRules(settings).map((rule) => chip(rule))),
  );
  const emblem = el("span", { class: "emblem" }, icon("key"));
  return el("header", { class: "sealed-heading" }, emblem, words, clock);
}

/** @param {SealedPage} race */
function invitationCard({ id, club }) {
  const detail = el("p", { class: "muted small" }, club ? text.inviteMembers : text.inviteDetail);
  const element = card(text.invite, detail);
  fetchServerInfo().then((server) => element.append(linkField(`/s/${id}`, text.link, server)));
  return element;
}

/** @param {string} id */
function askToCallOff(id) {
  confirmFirst(text.callOff, () =>
    attempt(() => api("DELETE /sealed/{id}", { id }).then(() => redirect("/sealed"))),
  );
}
