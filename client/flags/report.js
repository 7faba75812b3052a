/** A finished game of Flags: the verdict, the score, and where to go next. */

import { api } from "../net/api.js";
import { gameFacts, headline } from "../result/headline.js";
import { gameLinks } from "../result/links.js";
import { result as text } from "../text/result.js";
import { el } from "../ui/dom.js";
import { Scoreboard } from "./scoreboard.js";

/** @import { Outcome } from "../result/report.js" */

/**
 * A room that is joined after its game tells the settings of the next one, so the record is asked.
 * @param {Outcome} outcome
 */
export function factsFromRecord(outcome) {
  const facts = gameFacts(outcome);
  api(`/games/${outcome.result.game}`).then(
    ({ settings }) => facts.replaceChildren(...gameFacts({ ...outcome, settings }).children),
    () => {},
  );
  return facts;
}

/**
 * @param {Outcome} outcome
 * @param {HTMLElement} actions
 */
export function flagsReport(outcome, actions, facts = gameFacts(outcome)) {
  const { result, seating, you } = outcome;
  const players = result.standings
    .map((standing) => ({ ...standing, id: standing.player }))
    .sort((one, other) => seating.indexOf(one.id) - seating.indexOf(other.id));
  const scoreboard = new Scoreboard(players, you);
  scoreboard.showEnd(result.standings);
  return el(
    "section",
    { class: "card report", "aria-label": text.title, "data-game": result.game },
    headline(outcome, facts),
    scoreboard.element,
    actions,
    gameLinks(outcome),
  );
}
