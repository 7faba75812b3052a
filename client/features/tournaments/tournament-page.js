/** A tournament at /t/ID, and for a wall at /t/ID/projector. /t/FIXTURE/heat leads back to one. */

import { common } from "../../common/text.js";
import { ApiError, api } from "../../net/api.js";
import { Follower } from "../../net/follow.js";
import { ensurePlayer } from "../../net/identity.js";
import { keepInAddress, redirect, setTitle } from "../../shell/router.js";
import { confirmFirst } from "../../ui/dialog.js";
import { el, setText } from "../../ui/dom.js";
import { pager } from "../../ui/pager.js";
import { toast } from "../../ui/toast.js";
import { chatPanel } from "../chat/panel.js";
import { loadMembersPage } from "../clubs/members-only.js";
import { bracketCard } from "./bracket.js";
import { castersCard } from "./casters-card.js";
import { entryCard } from "./entry-card.js";
import { heading } from "./heading.js";
import { podium } from "./podium.js";
import { FOLLOWED_LINES, projector } from "./projector.js";
import { aboutCard, moderatorCard, organiserCard } from "./side-cards.js";
import { standingsTable } from "./standings.js";
import { describe } from "./summary.js";
import { organiser, tournaments as text } from "./text.js";

/**
 * @import { HeatView, PlayerName, TournamentPage } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 */

/** @param {Visit} visit */
export function mount(visit) {
  const { id = "", view } = visit.params;
  if (view === "heat") {
    const leadBack = (/** @type {HeatView} */ { tournament }) => redirect(`/t/${tournament.id}`);
    loadMembersPage(visit, () => api("GET /heats/{id}", { id }), leadBack, text.missing);
    return;
  }
  const page = visit.query.get("page") ?? 1;
  const query = view === "projector" ? { page_size: FOLLOWED_LINES } : { page };
  const fetchPage = () => api("GET /tournaments/{id}", { id, query });
  loadMembersPage(visit, fetchPage, (first) => follow(visit, fetchPage, first), text.missing);
}

/**
 * @param {Visit} visit
 * @param {() => Promise<TournamentPage>} fetchPage
 * @param {TournamentPage} first
 */
function follow(visit, fetchPage, first) {
  const outdated = new AbortController();
  const signal = AbortSignal.any([visit.signal, outdated.signal]);
  /** A club's tournament can be changed or deleted, and its viewer can be put out of the club. */
  function startOver() {
    if (!signal.aborted) {
      outdated.abort();
      setTitle();
      mount({ ...visit, query: new URLSearchParams(location.search) });
    }
  }

  /** @param {() => Promise<TournamentPage>} request */
  const watch = (request) =>
    follower.show(() =>
      request().catch((error) => {
        if (error.status === 404) {
          startOver();
        }
        throw error;
      }),
    );
  const banner = el("p", { class: "banner", role: "status" });
  /** @type {Follower<TournamentPage>} */
  const follower = new Follower(
    {
      onData: (page) => (drawnOnce(page) === drawnOnce(first) ? screen.show(page) : startOver()),
      // The server says so when it ends the following.
      onMessage: (message) => message.type === "error" && follower.refresh(),
      onLink: (isUp) => setText(banner, isUp ? "" : text.offline),
    },
    signal,
  );
  const isProjected = visit.params.view === "projector";
  const screen = isProjected
    ? projector(first, signal)
    : playersView(first, watch, () => follower.refresh(), signal);
  screen.show(first);
  setTitle(first.tournament.title);
  visit.root.replaceChildren(screen.element, banner);
  watch(fetchPage);
}

/**
 * What the page is built from, and does not update in place.
 * @param {TournamentPage} page
 */
function drawnOnce({ tournament, manages }) {
  const { title, club, schedule, settings } = tournament;
  return JSON.stringify([title, club, schedule, settings, describe(tournament), manages]);
}

/**
 * The page for players and the organiser.
 * @param {TournamentPage} first
 * @param {(request: () => Promise<TournamentPage>) => void} watch
 * @param {() => void} refresh
 * @param {AbortSignal} signal
 */
function playersView(first, watch, refresh, signal) {
  const { tournament } = first;
  const { id } = tournament;
  let castersShown = tournament.casters;
  /** @param {import("./summary.js").Action} action */
  function ask(action) {
    const query = { casters: castersShown.map((caster) => caster.id).join() || "none" };
    const request = () =>
      action === "join"
        ? api("POST /tournaments/{id}/join", { id, query })
        : api(`POST /tournaments/{id}/${action}`, { id });
    return askFor(request).then(refresh);
  }
  async function stepDown() {
    const request = async () =>
      api("DELETE /tournaments/{id}/casters/{player}", { id, player: (await ensurePlayer()).id });
    await askFor(request);
    refresh();
  }
  const organises = first.manages;
  /** @param {PlayerName} player */
  const remove = (player) =>
    confirmFirst(
      { ...organiser.confirmRemoval, title: organiser.confirmRemoval.title({ name: player.name }) },
      () =>
        askFor(() =>
          api("DELETE /tournaments/{id}/players/{player}", { id, player: player.id }),
        ).then(refresh),
    );
  const top = heading(first, signal);
  const table = standingsTable(tournament, organises ? remove : undefined);
  const controls = organises ? [organiserCard(tournament, ask)] : [];
  const main = [podium(), ...controls, entryCard(id, ask, stepDown, signal), bracketCard(), table];
  const moderation = first.moderates && !organises ? [moderatorCard(id, refresh)] : [];
  const side = [castersCard(id, refresh), aboutCard(tournament), ...moderation];
  const pages = pager((page) => {
    keepInAddress("page", page > 1 ? String(page) : null);
    watch(() => api("GET /tournaments/{id}", { id, query: { page } }));
  });
  table.element.append(pages.element);
  const [left, right] = [main, side].map((parts) =>
    el("div", { class: "stack" }, ...parts.map(({ element }) => element)),
  );
  left.append(chatPanel(`tournament:${id}`, signal));
  const columns = el("div", { class: "tournament-columns" }, left, right);
  return {
    element: el("div", { class: "page tournament" }, top.element, columns),
    /** @param {TournamentPage} page */
    show(page) {
      castersShown = page.tournament.casters;
      for (const part of [top, ...main, ...side]) {
        part.show(page);
      }
      pages.show(page.page, Math.ceil(page.tournament.players / page.page_size));
    },
  };
}

/**
 * Asks the server for a change, and says why if it is refused.
 * @param {() => Promise<unknown>} request
 */
async function askFor(request) {
  try {
    await ensurePlayer();
    await request();
  } catch (error) {
    toast(error instanceof ApiError ? error.message : common.unreachable);
  }
}
