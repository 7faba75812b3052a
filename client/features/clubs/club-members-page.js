/** A club's members, with its link and the way out, at /clubs/ID/members. */

import { common } from "../../common/text.js";
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { keepInAddress, redirect } from "../../shell/router.js";
import { card, formatDay } from "../../ui/data-table.js";
import { confirmFirst } from "../../ui/dialog.js";
import { button, el, setChildren } from "../../ui/dom.js";
import { attempt } from "../../ui/form.js";
import { iconButton } from "../../ui/icons.js";
import { liveList, row } from "../../ui/live-list.js";
import { pageIn } from "../../ui/live-table.js";
import { pager } from "../../ui/pager.js";
import { drawnOnChange } from "../../ui/parts.js";
import { chip, playerLink } from "../../ui/player.js";
import { showClubPage } from "./frame.js";
import { fetchLink, linkParts, whoCanJoin } from "./invitation.js";
import { openMemberMenu, stepsFor } from "./member-menu.js";
import { clubLink, clubs, clubMembers as text } from "./text.js";

/**
 * @import { ClubMember, ClubView } from "../../net/schema.js"
 * @import { SharedLink } from "./invitation.js"
 * @typedef {ClubMember & { viewersRole: ClubView["role"], isOwn: boolean }} Listed
 */

/** Nothing announces that a member has come online. */
const LOOK_AGAIN_MS = 20_000;
const PAGE_SIZE = 50;

/** @param {import("../../shell/router.js").Visit} visit */
export function mount(visit) {
  const { id = "" } = visit.params;
  let page = pageIn(visit.query);

  async function fetchPage() {
    const query = { page, page_size: PAGE_SIZE };
    const listing = await api("GET /clubs/{id}/members", { id, query });
    const link = listing.club.role && (await fetchLink(id));
    return { ...listing, link, viewer: await currentPlayer() };
  }

  showClubPage(visit, "members", fetchPage, (_, refresh, signal) => {
    const list = liveList((/** @type {Listed} */ member) => memberRow(id, member, refresh));
    const pages = pager((wanted) => {
      page = wanted;
      keepInAddress("page", page > 1 ? String(page) : null);
      refresh();
      scrollTo(0, 0);
    });

    const members = card(clubs.tabs.members, list.element, pages.element);
    const side = drawnOnChange(el("div", { class: "stack" }), sideCards);
    const element = el("div", { class: "club-columns" });
    const looking = setInterval(refresh, LOOK_AGAIN_MS);
    signal.addEventListener("abort", () => clearInterval(looking));
    return {
      element,
      show({ club, link, viewer, ...listing }) {
        const viewersRole = club.role;
        list.show(
          listing.members.map((member) => {
            const isOwn = member.player.id === viewer?.id;
            return { ...member, viewersRole, isOwn };
          }),
        );
        pages.show(listing.page, Math.ceil(listing.total / listing.page_size));
        side.show({ id, role: club.role, link });
        // A new club's first need is its link.
        const columns = [members, side.element];
        setChildren(element, ...(club.members === 1 ? columns.reverse() : columns));
      },
    };
  });
}

/**
 * @param {string} id
 * @param {Listed} member
 * @param {() => void} refresh
 */
function memberRow(id, member, refresh) {
  const { player, role, online, viewersRole, isOwn } = member;
  const mark = viewersRole && el("span", { class: `club-presence ${online ? "online" : ""}` });
  const title = [
    playerLink(player),
    role !== "member" && chip(clubs.roles[role]),
    isOwn && chip(common.you),
  ];
  const detail = online ? text.online : text.since({ day: formatDay(member.joined_at) });
  const steps = stepsFor(id, viewersRole, member);
  const openMenu = () => openMemberMenu(player.name, steps, refresh);
  const menu =
    steps.length > 0 && iconButton("more", text.options({ name: player.name }), openMenu);
  return row(mark, title, detail, menu);
}

/** @param {{ id: string, role: ClubView["role"], link: SharedLink | null }} shown */
function sideCards({ id, role, link }) {
  const leave = () =>
    attempt(async () => {
      await api("POST /clubs/{id}/leave", { id });
      redirect("/clubs");
    });
  const askToLeave = () => confirmFirst(text.confirmLeaving, leave);
  const detail = whoCanJoin();
  return [
    link && card(clubLink.title, el("div", { class: "club-link" }, detail, ...linkParts(link))),
    role && role !== "owner" && button(text.leave, askToLeave, "quiet"),
  ];
}
