/** A challenge link, at /c/ID: the race against its ghost, and afterwards everyone who tried. */

import { comparison } from "../challenges/comparison.js";
import { GhostRace } from "../challenges/ghost.js";
import { linkField } from "../challenges/invite.js";
import { raceChart } from "../challenges/race-chart.js";
import { AttemptScreen, showAfresh } from "../dailies/attempt-screen.js";
import { pageIn } from "../dailies/live-table.js";
import { api } from "../net/api.js";
import { fetchReach } from "../net/reach.js";
import { setTitle } from "../router.js";
import { describeBoard } from "../settings/summary.js";
import { challenges as text } from "../text/challenges.js";
import { settings as settingsText } from "../text/settings.js";
import { button, el } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { loadPage } from "../ui/page-data.js";
import { chip, playerLink } from "../ui/player.js";

/**
 * @import { Challenge } from "../challenges/comparison.js"
 * @import { Visit } from "../router.js"
 */

/** @param {Visit} visit */
export function mount(visit) {
  /** @param {Challenge} challenge */
  function show(challenge) {
    setTitle(text.challengeOf(challenge.challenger.name));
    if (challenge.attempt === "finished") {
      showComparison(visit, challenge);
    } else {
      showRace(visit, challenge);
    }
  }

  setTitle(text.title);
  loadPage(visit, () => api(`/challenges/${visit.params.id}`), show, text.missing);
}

/**
 * @param {Visit} visit
 * @param {Challenge} challenge
 */
function showRace(visit, challenge) {
  const { id, settings, ghost, challenger, attempt } = challenge;
  const about = aboutCard(challenge);
  // The table, and its socket, go when the race starts.
  const started = new AbortController();
  visit.signal.addEventListener("abort", () => started.abort());
  const others = attempt === "none" ? [comparison(challenge, 1, started.signal)] : [];
  /** @type {GhostRace | undefined} */
  let race;
  const screen = new AttemptScreen(visit, {
    size: settings,
    request: { type: "challenge", id },
    offer: { label: text.start, detail: text.startDetail },
    repeatable: false,
    cards(game) {
      if (!game) {
        return [about, ...others];
      }
      race ??= new GhostRace(game, ghost, challenger.name);
      race.update();
      return [race.element, about];
    },
    outcome: ({ standings: [own] }) =>
      el(
        "div",
        { class: "stack" },
        el("p", { class: "ghost-verdict" }, icon("ghost"), verdict(own.time_ms, ghost.time_ms)),
        button(text.compare, showAfresh, "primary large"),
      ),
    onRoom: () => started.abort(),
  });
  if (attempt === "playing") {
    screen.start();
  }
}

/** @param {Challenge} challenge */
function aboutCard({ challenger, settings, ghost }) {
  const { facts } = settingsText;
  const title = el("h1", {}, playerLink(challenger), text.challengesYou);
  const board = el("p", { class: "muted small" }, describeBoard(settings));
  const time = el("strong", {}, formatTime(ghost.time_ms, 2));
  return el(
    "section",
    { class: "card challenge-about" },
    el("header", { class: "headline" }, emblem(), el("div", {}, title, board)),
    el("p", { class: "time-to-beat spread" }, text.toBeat, time),
    el(
      "p",
      { class: "actions" },
      settings.no_guess && chip(facts.noGuess),
      settings.strict && chip(settingsText.strict.label),
      chip(settings.on_mine === "freeze" ? facts.freeze : facts.out),
      chip(text.onTrust),
    ),
    el("p", { class: "muted small" }, text.onTrustDetail),
  );
}

/**
 * @param {Visit} visit
 * @param {Challenge} challenge
 */
function showComparison({ root, query, signal }, challenge) {
  const { id, challenger, settings, ghost, you } = challenge;
  const isOwn = you?.player.id === challenger.id;
  const outcome = you ? verdict(you.time_ms, ghost.time_ms) : text.verdict.unlisted;
  const title = isOwn ? text.yourChallenge : outcome;
  const facts = [
    !isOwn && text.challengeOf(challenger.name),
    describeBoard(settings),
    text.onTrust,
  ];
  const subtitle = el("p", { class: "muted" }, facts.filter(Boolean).join(" · "));
  const passOn = el("section", { class: "card" }, el("h2", {}, text.invite.passOn));
  fetchReach().then((server) => passOn.append(linkField(id, server)));
  root.replaceChildren(
    el(
      "div",
      { class: "page challenge" },
      el("header", { class: "headline" }, emblem(), el("div", {}, el("h1", {}, title), subtitle)),
      el(
        "div",
        { class: "table-and-cards" },
        comparison(challenge, pageIn(query), signal),
        el("div", { class: "stack" }, raceChart(challenge), passOn),
      ),
    ),
  );
}

function emblem() {
  return el("span", { class: "emblem" }, icon("ghost"));
}

/**
 * @param {number | null} ownMs
 * @param {number} ghostMs
 */
function verdict(ownMs, ghostMs) {
  if (ownMs === null) {
    return text.verdict.unfinished;
  }
  if (ownMs === ghostMs) {
    return text.verdict.level;
  }
  const gap = text.seconds(formatTime(Math.abs(ownMs - ghostMs), 3));
  return ownMs < ghostMs ? text.verdict.won(gap) : text.verdict.lost(gap);
}
