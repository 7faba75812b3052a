/** A challenge link, at /c/ID: the race against its ghost, and afterwards everyone who tried. */

import { linkField } from "../../game/lobby/link-field.js";
import { AttemptScreen, showAfresh } from "../../game/play/attempt-screen.js";
import { heldNote } from "../../game/result/held.js";
import { describeBoard, whyUnranked } from "../../game/settings/summary.js";
import { settings as settingsText } from "../../game/settings/text.js";
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { setTitle } from "../../shell/router.js";
import { button, el, setChildren, setText } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { pageIn } from "../../ui/live-table.js";
import { loadPage } from "../../ui/page-data.js";
import { chip, playerLink } from "../../ui/player.js";
import { describeAids, ghostName } from "./aids.js";
import { comparison } from "./comparison.js";
import { GhostRace } from "./ghost.js";
import { ghostChart } from "./ghost-chart.js";
import { markEarlierLooks } from "./spoiler.js";
import { challenges as text } from "./text.js";

/**
 * @import { ChallengePage } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 */

/** @param {Visit} visit */
export function mount(visit) {
  /** @param {ChallengePage} challenge */
  function show(challenge) {
    setTitle(text.challengeOf({ name: challenge.challenger.name }));
    if (challenge.attempt === "finished") {
      showComparison(visit, challenge);
    } else {
      showRace(visit, challenge);
      keep(challenge.id);
    }
  }

  setTitle(text.title);
  loadPage(
    visit,
    () => markEarlierLooks().then(() => api("GET /challenges/{id}", { id: visit.params.id ?? "" })),
    show,
    text.missing,
  );
}

/**
 * Puts it on the player's list. Nobody is made a guest just for looking.
 * @param {string} id
 */
function keep(id) {
  currentPlayer()
    .then((player) => player && api("POST /challenges/{id}/keep", { id }))
    .catch(() => {});
}

/**
 * @param {Visit} visit
 * @param {ChallengePage} challenge
 */
function showRace(visit, challenge) {
  const { id, settings, ghost, attempt } = challenge;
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
    offer: { label: text.start, detail: `${text.startDetail} ${whyUnranked(settings)}` },
    repeatable: false,
    cards(game) {
      if (!game) {
        return [about, ...others];
      }
      race ??= new GhostRace(game, ghost, ghostName(challenge));
      race.update();
      return [race.element, about];
    },
    outcome: () =>
      el(
        "div",
        { class: "stack" },
        verdictLine(id),
        button(text.compare, showAfresh, "primary large"),
      ),
    onRoom: () => started.abort(),
  });
  if (attempt === "playing") {
    screen.start();
  }
}

/**
 * Only the server knows whether a run counts as aided.
 * @param {string} id
 */
function verdictLine(id) {
  const words = el("span", {}, text.verdict.pending);
  api("GET /challenges/{id}", { id }).then(
    (finished) => setText(words, verdict(finished)),
    () => setText(words, text.verdict.failed),
  );
  return el("p", { class: "ghost-verdict" }, icon("ghost"), words);
}

/** @param {ChallengePage} challenge */
function ghostNote({ challenger_aids: aids, challenger_held }) {
  const words = challenger_held
    ? text.ghostHeld
    : aids.length > 0 && text.ghostAided({ aids: describeAids(aids) });
  return words && el("p", { class: "aids small" }, words);
}

/** @param {ChallengePage} challenge */
function aboutCard(challenge) {
  const { challenger, settings, ghost } = challenge;
  const { facts } = settingsText;
  const title = el("h1", {}, ...text.challengesYou.parts({ name: playerLink(challenger) }));
  const board = el("p", { class: "muted small" }, describeBoard(settings));
  const time = el("strong", {}, formatTime(ghost.time_ms, 2));
  return el(
    "section",
    { class: "card challenge-about" },
    el("header", { class: "headline" }, emblem(), el("div", {}, title, board)),
    el("p", { class: "time-to-beat spread" }, text.toBeat, time),
    ghostNote(challenge),
    challenge.saw_board && el("p", { class: "aids small" }, text.sawBoard),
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
 * @param {ChallengePage} challenge
 */
function showComparison({ root, query, signal }, challenge) {
  const { id, challenger, settings, you } = challenge;
  const isOwn = you?.player.id === challenger.id;
  const title = el("h1");
  const notes = el("div");

  /** @param {ChallengePage} latest A run can be held or released while the page is open. */
  function showStanding(latest) {
    const outcome = latest.held ? text.title : verdict(latest);
    setText(title, latest.you?.player.id === challenger.id ? text.yourChallenge : outcome);
    setChildren(notes, latest.held && heldNote(latest.held));
    notes.hidden = !latest.held;
  }

  showStanding(challenge);
  const facts = [
    !isOwn && text.challengeOf({ name: challenger.name }),
    describeBoard(settings),
    text.onTrust,
  ];
  const subtitle = el("p", { class: "muted" }, facts.filter(Boolean).join(" · "));
  const passOn = el("section", { class: "card" }, el("h2", {}, text.invite.passOn));
  fetchServerInfo().then((server) =>
    passOn.append(linkField(`/c/${id}`, text.invite.label, server)),
  );
  const toList = el("a", { hidden: true }, text.own.title);
  // The run may be from before they logged in, and so under another id.
  currentPlayer().then(
    (player) => player && Object.assign(toList, { href: `/p/${player.id}`, hidden: false }),
    () => {},
  );
  root.replaceChildren(
    el(
      "div",
      { class: "page challenge" },
      el("header", { class: "headline" }, emblem(), el("div", {}, title, subtitle)),
      notes,
      el(
        "div",
        { class: "table-and-cards" },
        comparison(challenge, pageIn(query), signal, showStanding),
        el("div", { class: "stack" }, ghostChart(challenge), passOn, toList),
      ),
    ),
  );
}

function emblem() {
  return el("span", { class: "emblem" }, icon("ghost"));
}

/** @param {ChallengePage} challenge One that the viewer has finished. */
function verdict({ you, held, ghost, challenger_aids, challenger_held }) {
  if (!you) {
    return held ? text.verdict.held : text.verdict.unlisted;
  }
  const isAided = you.aids.length > 0;
  const ghostIsAided = challenger_aids.length > 0;
  const ranksAboveGhost = challenger_held || (ghostIsAided && !isAided);
  if (you.time_ms === null) {
    return ranksAboveGhost ? text.verdict.notCleared : text.verdict.unfinished;
  }
  if (you.time_ms === ghost.time_ms) {
    return text.verdict.level;
  }
  const time = formatTime(Math.abs(you.time_ms - ghost.time_ms), 3);
  const gap = time.includes(":") ? time : text.seconds({ time });
  if (you.time_ms < ghost.time_ms) {
    return isAided ? text.verdict.wonAided({ gap }) : text.verdict.won({ gap });
  }
  if (!ranksAboveGhost) {
    return text.verdict.lost({ gap });
  }
  return challenger_held ? text.verdict.lostToHeld({ gap }) : text.verdict.lostToAided({ gap });
}
