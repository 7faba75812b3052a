/** The heading and the tabs around each of a club's pages. They need clubs.css. */

import { liveTable } from "../../common/text.js";
import { ApiError } from "../../net/api.js";
import { Follower } from "../../net/follow.js";
import { setTitle } from "../../shell/router.js";
import { button, el, linkButton, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notice } from "../../ui/notice.js";
import { drawnOnChange } from "../../ui/parts.js";
import { clubEmblem, clubFacts, isAdmin } from "./facts.js";
import { openInvitation } from "./invitation.js";
import { loadMembersPage } from "./members-only.js";
import { clubs as text } from "./text.js";

/**
 * @import { ClubView } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 * @typedef {keyof typeof text.tabs} Tab
 */

/** @type {Tab[]} */
const TABS = ["today", "league", "events", "members"];
/** @type {Tab[]} */
const ADMINS_TABS = ["posts", "settings"];
/** Nothing announces that a member has gone offline, or that a deadline or a month has passed. */
const REFRESH_MS = 30_000;

/**
 * Shows one of a club's pages, and fetches it again whenever the club's topic says that it has
 * changed. It takes care of loading, of being offline, and of a viewer who may not see the club.
 * @template {{ club: ClubView }} Data
 * @param {Visit} visit
 * @param {Tab} tab
 * @param {() => Promise<Data>} fetchPage
 * @param {(first: Data, refresh: () => void, signal: AbortSignal)
 *   => { element: HTMLElement, show(data: Data): void }} build Called once. `show` is called with
 *   every answer, the first included. `signal` also ends if the viewer loses the club.
 */
export function showClubPage(visit, tab, fetchPage, build) {
  const lost = new AbortController();
  const signal = AbortSignal.any([visit.signal, lost.signal]);

  async function fetchAgain() {
    try {
      const data = await fetchPage();
      return { topic: data.club.topic, data };
    } catch (error) {
      if (error instanceof ApiError && [403, 404].includes(error.status) && !signal.aborted) {
        lost.abort();
        setTitle();
        const words = { title: text.missing, detail: error.message };
        visit.root.replaceChildren(notice("search", words, linkButton(text.yours, "/clubs")));
      }
      throw error;
    }
  }

  /** @param {Data} first */
  function start(first) {
    const banner = el("p", { class: "banner", role: "status" });
    const frame = clubFrame(tab);
    const refresh = () => follower.refresh();
    /** @type {Follower<{ topic: string, data: Data }>} */
    const follower = new Follower(
      {
        onData: ({ data }) => show(data),
        onLink: (isUp) => setText(banner, isUp ? "" : liveTable.lost),
        // The server says so when it ends the following.
        onMessage: (message) => message.type === "error" && refresh(),
      },
      signal,
    );
    const content = build(first, refresh, signal);
    const ticking = setInterval(refresh, REFRESH_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    /** @param {Data} data */
    function show(data) {
      frame.show(data.club);
      content.show(data);
    }
    show(first);
    const page = el("div", { class: "page club" }, frame.element, content.element);
    visit.root.replaceChildren(page, banner);
    frame.revealTab();
    follower.show(fetchAgain);
  }

  loadMembersPage(visit, fetchPage, start, text.missing);
}

/** @param {Tab} current */
function clubFrame(current) {
  const element = el("header", { class: "club-frame" });
  const { show } = drawnOnChange(element, (/** @type {ClubView} */ club) => {
    const name = el("h1", {}, el("bdi", {}, club.name));
    const facts = el("p", { class: "muted small" }, clubFacts(club));
    const invite = club.role && button([icon("plus"), text.invite], () => openInvitation(club.id));
    const tabs = [...TABS, ...(isAdmin(club) ? ADMINS_TABS : [])].map((tab) => {
      const href = tab === "today" ? `/clubs/${club.id}` : `/clubs/${club.id}/${tab}`;
      const mark = tab === "settings" && icon("sliders");
      const label = el("span", {}, text.tabs[tab]);
      return el("a", { href, "aria-current": tab === current && "page" }, mark, label);
    });
    setTitle(current === "today" ? club.name : `${text.tabs[current]} · ${club.name}`);
    return [
      el("div", { class: "club-heading" }, clubEmblem(club), el("div", {}, name, facts), invite),
      el("nav", { class: "club-tabs", "aria-label": text.pages }, ...tabs),
    ];
  });
  return {
    element,
    show,
    /** On a narrow screen the last tabs are out of sight. */
    revealTab() {
      element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    },
  };
}
