/** The page of whoever runs the server, at /host: its members, and its invitations. */

import { ApiError, api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { navigate, redirect, setTitle } from "../../shell/router.js";
import { reloadable } from "../../ui/data-table.js";
import { el, linkButton } from "../../ui/dom.js";
import { pageIn } from "../../ui/live-table.js";
import { loadPage } from "../../ui/page-data.js";
import { pager } from "../../ui/pager.js";
import { invitationList, invitationTools } from "./invitations.js";
import { memberList, memberSearch } from "./members.js";
import { host as text } from "./text.js";

/** @import { Visit } from "../../shell/router.js" */

/** @param {Visit} visit */
export function mount(visit) {
  setTitle(text.title);
  loadPage(visit, requireModerator, () => show(visit), text.refused);
}

async function requireModerator() {
  if (!(await currentPlayer()) || !(await api("GET /me/account")).moderator) {
    throw new ApiError(403, text.forModerators);
  }
}

/** @param {Visit} visit */
function show({ root, params, query, signal }) {
  const isMembers = !params.view;
  const sought = query.get("q") ?? "";
  const page = pageIn(query);
  const content = el("div", { class: "stack" });
  const pages = pager((wanted) => navigate(addressOf(wanted)));
  const results = reloadable(signal, content, pages.element);
  const card = el("section", { class: "card", tabindex: -1 });

  function load() {
    if (isMembers) {
      const fetchMembers = () => api("GET /host/members", { query: { page, q: sought } });
      results.load(fetchMembers, (found) => fill(found, memberList(found, sought)));
    } else {
      const fetchInvitations = () => api("GET /host/invitations", { query: { page } });
      results.load(fetchInvitations, (found) => fill(found, [invitationList(found.entries, load)]));
    }
  }

  /**
   * @param {{ total: number, page_size: number }} listing
   * @param {HTMLElement[]} parts
   */
  function fill({ total, page_size }, parts) {
    const lastPage = Math.max(1, Math.ceil(total / page_size));
    if (page > lastPage) {
      redirect(addressOf(lastPage));
      return;
    }
    // The button that was pressed is about to go, and the keyboard's place must not go with it.
    if (content.contains(document.activeElement)) {
      card.focus({ preventScroll: true });
    }
    content.replaceChildren(...parts);
    pages.show(page, lastPage);
  }

  const tabs = el(
    "nav",
    { "aria-label": text.title },
    el("a", { href: "/host", "aria-current": isMembers && "page" }, text.members),
    el("a", { href: "/host/invitations", "aria-current": !isMembers && "page" }, text.invitations),
  );
  const header = el("header", {}, el("h1", {}, text.title), linkButton(text.moderation, "/mod"));
  root.replaceChildren(el("div", { class: "page moderation host" }, header, tabs, card));
  card.append(isMembers ? memberSearch(sought) : invitationTools(query, load), results.element);
  load();
}

/** @param {number} page */
function addressOf(page) {
  const query = new URLSearchParams(location.search);
  query.set("page", String(page));
  return `${location.pathname}?${query}`;
}
