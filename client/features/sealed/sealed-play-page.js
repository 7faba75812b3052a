/** An attempt at a sealed race, at /s/ID/play. Only the Start button begins one. */

import { AttemptScreen, showAfresh } from "../../game/play/attempt-screen.js";
import { describeBoard } from "../../game/settings/summary.js";
import { api } from "../../net/api.js";
import { redirect, setTitle } from "../../shell/router.js";
import { el, linkButton, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { loadMembersPage } from "../clubs/members-only.js";
import { countdown } from "./countdown.js";
import { Ghosts } from "./ghosts.js";
import { race as raceText, sealed, playing as text } from "./text.js";
import { raceName, ruleList } from "./wording.js";

/**
 * @import { Result, SealedPage } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 */

/** @param {Visit} visit */
export function mount(visit) {
  /** @param {SealedPage} race */
  function show(race) {
    if (race.attempt ? race.attempt.state === "playing" : !race.barred) {
      play(visit, race);
    } else {
      redirect(`/s/${race.id}`);
    }
  }

  setTitle(sealed.title);
  const id = visit.params.id ?? "";
  loadMembersPage(visit, () => api("GET /sealed/{id}", { id }), show, sealed.missing);
}

/**
 * @param {Visit} visit
 * @param {SealedPage} race
 */
function play(visit, race) {
  const { id, settings, attempt } = race;
  const clock = countdown(visit.signal, () => screen.begun || showAfresh());
  const rules = ruleList();
  const about = el(
    "section",
    { class: "card game-panel sealed-about" },
    el(
      "header",
      {},
      el("h1", {}, raceName(race)),
      el("p", { class: "muted small" }, describeBoard(settings)),
    ),
    rules,
    el("p", { class: "spread" }, raceText.timeLeft, clock.element),
    el("p", { class: "muted small" }, text.deadline),
  );
  /** @type {Ghosts | undefined} */
  let ghosts;
  const screen = new AttemptScreen(visit, {
    size: settings,
    request: { type: "sealed", id },
    offer: { label: text.start, detail: text.startDetail },
    repeatable: false,
    cards(game) {
      if (!game?.id) {
        return [about];
      }
      rules.hidden = true;
      ghosts ??= new Ghosts(game, id, visit.signal);
      ghosts.update();
      return [ghosts.element, about];
    },
    outcome: (result) => outcome(id, result),
  });
  setTitle(raceName(race));
  clock.show(race.closes_in_ms);
  if (attempt) {
    screen.start();
  }
}

/**
 * @param {string} id
 * @param {Result} result
 */
function outcome(id, { standings: [own] }) {
  const counts = own.state === "cleared" && !own.held;
  const place = el("p", { class: "sealed-lead", role: "status" });
  // The table is one click away, so a failure needs no words.
  api("GET /sealed/{id}", { id, query: { page_size: 1 } }).then(
    ({ you, total }) => {
      if (you && (counts || total > 1)) {
        setText(place, total > 1 ? text.place({ rank: you.rank, total }) : text.setsThePace);
      }
    },
    () => {},
  );
  return el(
    "div",
    { class: "stack sealed-actions" },
    place,
    linkButton(text.table, `/s/${id}`, "primary"),
    counts && linkButton([icon("play"), raceText.watch], `/recap/sealed/${id}`),
  );
}
