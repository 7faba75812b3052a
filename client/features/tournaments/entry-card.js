/** Where the viewer stands in a tournament, and the one thing that they can do about it. */

import { entryFor } from "../../common/messages.js";
import { confirmFirst } from "../../ui/dialog.js";
import { button, el, linkButton, setText } from "../../ui/dom.js";
import { attendance } from "./attendance.js";
import { eliminates, isLive } from "./summary.js";
import { casters, entry as text } from "./text.js";

/**
 * @import { TournamentPage } from "../../net/schema.js"
 * @typedef {"join" | "resume" | "leave" | "pause" | "withdraw" | "stepDown"} Step
 * @typedef {{ words: string, step?: Step, attends?: boolean }} Position
 */

/**
 * @param {string} id
 * @param {(action: import("./summary.js").Action) => void} ask
 * @param {() => void} stepDown As a caster.
 * @param {AbortSignal} signal
 */
export function entryCard(id, ask, stepDown, signal) {
  /** @type {Step | undefined} */
  let step;
  const attend = attendance(id, signal);
  const spinner = el("span", { class: "spinner" });
  const status = el("p", { role: "status" });
  const toGame = linkButton(text.toGame, "", "primary");
  const action = button("", takeStep);
  const notice = el("p", { class: "cast-notice", role: "status" });
  const agree = button(text.agree, () => ask("join"), "primary");
  const toCast = linkButton(text.toCast, `/tv/t/${id}`, "primary");
  const naming = { class: "card tournament-entry", "aria-label": text.label };
  const element = el("section", naming, notice, spinner, status, toGame, toCast, agree, action);

  function takeStep() {
    if (step === "withdraw") {
      confirmFirst(text.confirmWithdrawal, () => ask("leave"));
    } else if (step === "stepDown") {
      confirmFirst(text.confirmStepDown, stepDown);
    } else {
      ask(entersBy(step) ? "join" : "leave");
    }
  }

  return {
    element,
    /** @param {TournamentPage} page */
    show(page) {
      const { words, step: next, attends = false } = positionIn(page);
      const room = page.you?.room;
      step = next;
      element.hidden = !words;
      spinner.hidden = !attends || page.tournament.state !== "running" || Boolean(room);
      toGame.hidden = !room;
      toGame.href = `/r/${room}`;
      action.hidden = !step;
      action.classList.toggle("primary", entersBy(step));
      setText(action, step ? text[step] : "");
      const wasVoid = attends && page.you?.sheet.at(-1)?.outcome === "void";
      const standing = wasVoid ? `${text.voidGame} ${words}` : words;
      setText(status, room ? text.playing : standing);
      setText(notice, noticeOf(page));
      notice.hidden = !notice.textContent;
      agree.hidden = !page.asked_to_agree || !attends;
      toCast.hidden = step !== "stepDown";
      attend(attends);
    },
  };
}

/** @param {TournamentPage} page */
function noticeOf({ tournament, you, casts, asked_to_agree }) {
  const names = tournament.casters.map(({ name }) => name);
  if (!names.length || casts || !isLive(tournament) || !(you || tournament.takes_entries)) {
    return "";
  }
  return (asked_to_agree ? casters.lateNotice : casters.notice)({ names, count: names.length });
}

/** @param {Step} [step] */
function entersBy(step) {
  return step === "join" || step === "resume";
}

/**
 * @param {TournamentPage} page
 * @returns {Position}
 */
function positionIn({ tournament, you, removed, eligible, resume_by, casts, has_cast }) {
  const { state, takes_entries, players, max_players } = tournament;
  if (isLive(tournament) && has_cast) {
    return casts ? { words: text.casting, step: "stepDown" } : { words: text.hasCast };
  }
  if (removed) {
    return { words: text.removed };
  }
  if (you && state === "finished") {
    const placed = text.placed({ rank: you.rank, players });
    return { words: you.out_for === "held" ? `${placed} ${text.heldAtTheEnd}` : placed };
  }
  if (!isLive(tournament)) {
    return { words: entryFor(text.calledOff, state) ?? "" };
  }
  if (!eligible) {
    return { words: text.membersOnly };
  }
  if (!you && takes_entries) {
    const words = tournament.club ? text.openToMembers : text.open;
    return players < max_players ? { words, step: "join" } : { words: text.full };
  }
  if (!you) {
    return { words: text.closed };
  }
  if (state === "scheduled") {
    return { words: text.entered, step: "leave", attends: true };
  }
  if (eliminates(tournament)) {
    if (you.out_for === "held") {
      return { words: text.held };
    }
    const isOut = you.out_round || you.status === "paused";
    return isOut ? { words: text.out } : { words: text.waiting, step: "withdraw", attends: true };
  }
  if (!takes_entries) {
    return { words: text.over, attends: Boolean(you.room) };
  }
  if (you.status === "paused") {
    return { words: resume_by ? text.resumeSoon : text.paused, step: "resume" };
  }
  if (resume_by) {
    return { words: text.othersPaused, step: "pause", attends: true };
  }
  const words = tournament.format === "arena" ? text.pairing : text.waiting;
  return { words, step: "pause", attends: true };
}
