import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { chip } from "../../ui/player.js";
import { isTeamGame, traitsOf, viewsOf } from "../modes.js";
import { describeBoard, whyUnranked } from "../settings/summary.js";
import { result as text } from "./text.js";

/**
 * @import { IconName } from "../../ui/icons.js"
 * @import { Outcome } from "./result-card.js"
 */

/**
 * Who won, on what board, and whether it counts.
 * @param {Outcome} outcome
 */
export function headline(outcome) {
  const { words, emblem, tone } = verdict(outcome);
  return el(
    "header",
    { class: "headline" },
    el("span", { class: `emblem ${tone}` }, icon(emblem)),
    el("div", {}, el("div", { role: "alert" }, el("h2", {}, words)), gameFacts(outcome)),
  );
}

/** @param {Pick<Outcome, "settings" | "result">} outcome */
function gameFacts({ settings, result }) {
  const interrupted = chip(text.interrupted, "warn");
  interrupted.title = text.interruptedDetail;
  const hints = result.standings.reduce((sum, standing) => sum + (standing.hints ?? 0), 0);
  const why = whyUnranked(settings, hints);
  const onTrust = chip(text.onTrust);
  onTrust.title = text.onTrustDetail;
  return el(
    "div",
    {},
    el("p", { class: "muted small" }, describeBoard(settings)),
    result.void &&
      el(
        "p",
        { class: "small" },
        isVoidByOurFault({ settings, result }) ? text.ourFault : text.voided,
      ),
    why && el("p", { class: "muted small" }, why),
    el(
      "p",
      { class: "labels" },
      typeof result.difficulty === "number" && difficulty(result.difficulty),
      settings.typed_seed && onTrust,
      hints > 0 && chip(text.hintsUsed({ count: hints })),
      result.interrupted && interrupted,
    ),
  );
}

/**
 * A saved game may also be void by a moderator's ruling, which leaves its ranks as they were.
 * @param {Pick<Outcome, "settings" | "result">} outcome
 */
function isVoidByOurFault({ settings, result }) {
  const isSaved = "finished" in result;
  const hasRivals = result.standings.length > 1 && !traitsOf(settings).oneBoard;
  const unranked = hasRivals && result.standings.every(({ rank }) => rank === 1);
  return Boolean(result.void && (!isSaved || (result.interrupted && unranked)));
}

/** @param {number} clues */
function difficulty(clues) {
  const label = chip(text.difficulty({ clues }));
  label.title = text.difficultyDetail({ count: clues });
  return label;
}

/**
 * @param {Outcome} outcome
 * @returns {{ words: string, emblem: IconName, tone: string }}
 */
export function verdict({ settings, result, you }) {
  const leaders = result.standings.filter(({ rank }) => rank === 1);
  const [first] = leaders;
  const alone = result.standings.length === 1 && !traitsOf(settings).oneBoard;
  if (result.void) {
    return { words: text.void, emblem: "offline", tone: "" };
  }
  if (alone || isTeamGame(settings)) {
    const cleared = leaders.some(({ state }) => state === "cleared");
    // A team's game ends as that of its last player does.
    const [last] = [...result.standings].sort((a, b) => b.played_ms - a.played_ms);
    const teamWords = text.teamEndings[cleared ? "cleared" : last.state];
    const guessed = settings.strict && first.state === "out";
    const ownWords = guessed ? text.guessed : text.soloEndings[first.state];
    const words = alone ? (cleared && viewsOf(settings)?.finished) || ownWords : teamWords;
    const loss = last.state === "out" ? "mine" : "flag";
    return { words, emblem: cleared ? "check" : loss, tone: cleared ? "good" : "bad" };
  }
  if (leaders.some(({ held }) => held)) {
    return { words: text.held.headline, emblem: "clock", tone: "" };
  }
  if (leaders.length > 1) {
    return { words: text.draw, emblem: "team", tone: "" };
  }
  return first.player === you
    ? { words: text.youWon, emblem: "trophy", tone: "good" }
    : { words: text.wins({ name: first.name }), emblem: "trophy", tone: "" };
}
