/** The attempts at one board as a race, at /recap/daily/DATE/BOARD and /recap/sealed/ID. */

import { withViews } from "../../game/modes.js";
import { RuleCard } from "../../game/puzzle/loader.js";
import { showViewer } from "../../game/replay/layout.js";
import { stillSecret } from "../../game/replay/seed-check.js";
import { Viewer } from "../../game/replay/viewer.js";
import { ApiError, api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { navigate, setTitle } from "../../shell/router.js";
import { el, linkButton } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notice } from "../../ui/notice.js";
import { loadPage } from "../../ui/page-data.js";
import { askBeforeSpoiling } from "../challenges/spoiler.js";
import { chooser } from "./chooser.js";
import { sourceOf } from "./sources.js";
import { story } from "./story.js";
import { recaps as text } from "./text.js";

/**
 * @import { Lineup, RecapDocument } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 * @import { Source } from "./sources.js"
 *
 * @typedef {object} Recap
 * @property {Lineup} lineup
 * @property {RecapDocument} race
 * @property {string | undefined} you
 * @property {{ id: string, name: string }[]} clubs The viewer's, if it is a daily.
 */

/** @param {Visit} visit */
export function mount(visit) {
  const source = sourceOf(visit);
  setTitle(text.titleOf({ name: source.name }));
  const toBoard = linkButton(text.toBoard, source.path, "primary");
  /** @param {Recap | ApiError | null} recap */
  const draw = (recap) => {
    if (recap instanceof ApiError) {
      const words = { title: text.refused, detail: recap.message };
      visit.root.replaceChildren(notice("key", words, toBoard));
    } else if (recap) {
      show(visit, source, recap);
    } else {
      visit.root.replaceChildren(notice("team", text.nobody, toBoard));
    }
  };
  // Such a refusal is for a board that is still secret, and the way on is to play it.
  const fetchOrRefusal = () =>
    fetchRecap(visit, source).catch((error) =>
      error.status === 400 ? error : Promise.reject(error),
    );
  loadPage(visit, fetchOrRefusal, draw, text.missing);
}

/**
 * @param {Visit} visit
 * @param {Source} source
 * @returns {Promise<Recap | null>} Null if there is no attempt to show.
 */
async function fetchRecap(visit, source) {
  const [lineup, player] = await Promise.all([
    source.lineup(visit.query.get("players") ?? ""),
    currentPlayer(),
  ]);
  const shown = lineup.attempts.filter((attempt) => lineup.shown.includes(attempt.player.id));
  if (shown.length === 0) {
    return null;
  }
  // Once the board has closed, any of these games may have been sent on as a challenge.
  for (const { game } of lineup.secret_until ? [] : shown) {
    await askBeforeSpoiling(visit, game);
  }
  const [race, { clubs }] = await Promise.all([
    source.race(lineup.shown.join(",")).then(withViews),
    player && visit.params.date ? api("GET /clubs") : { clubs: [] },
  ]);
  return { lineup, race, you: player?.id, clubs };
}

/**
 * @param {Visit} visit
 * @param {Source} source
 * @param {Recap} recap
 */
function show(visit, source, { lineup, race, you, clubs }) {
  const viewer = new Viewer(race, visit.signal, you);
  const { caption, card, showLinkedMoment } = story(viewer, race, lineup.shown);
  const among = lineup.club?.name ?? (visit.params.date && text.friends);
  const ways = [
    groupPicker(lineup, clubs),
    lineup.attempts.length > 2 && chooser(lineup),
    lineup.own_game && linkButton([icon("play"), text.ownReplay], `/g/${lineup.own_game}/replay`),
  ];
  showViewer(visit, viewer, {
    title: text.titleOf({ name: source.name }),
    labels: [],
    facts: [source.day, among].filter(Boolean).join(" · "),
    actions: [linkButton(text.toTable, source.path)],
    below: caption,
    companion: card,
    cards: [
      ...(ways.some(Boolean) ? [el("section", { class: "card" }, ...ways)] : []),
      new RuleCard(visit.signal, race.settings.variant).element,
      ...(lineup.secret_until ? [stillSecret().card] : []),
    ],
  });
  visit.root.firstElementChild?.classList.add("recap");
  showLinkedMoment(visit.query.get("t"));
}

/**
 * Switches between a player's clubs and their friends.
 * @param {Lineup} lineup
 * @param {Recap["clubs"]} clubs
 */
function groupPicker({ club }, clubs) {
  if (clubs.length === 0) {
    return null;
  }
  const visited = club && !clubs.some(({ id }) => id === club.id) ? [club] : [];
  const options = [...visited, ...clubs, { id: "", name: text.friends }].map(({ id, name }) =>
    el("option", { value: id, selected: id === (club?.id ?? "") }, name),
  );
  const picker = el("select", { class: "input", "aria-label": text.group }, ...options);
  picker.addEventListener("change", () =>
    navigate(location.pathname + (picker.value && `?club=${picker.value}`)),
  );
  return picker;
}
