/** A tournament in a few words and icons, for any of its pages. */

import { entryFor } from "../../common/messages.js";
import { describeBoard } from "../../game/settings/summary.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { tournaments as text } from "./text.js";

/**
 * @import { TournamentSummary } from "../../net/schema.js"
 * @import { Child } from "../../ui/dom.js"
 * @typedef {Pick<TournamentSummary, "minutes" | "best_of" | "rounds" | "elimination">} Length
 * @typedef {Pick<TournamentSummary, "format"> & Partial<Length>} Shape
 * @typedef {"join" | "leave" | "start" | "cancel"} Action
 */

const FORMAT_ICONS = /** @type {const} */ ({ arena: "flame", knockout: "duel", rounds: "race" });

/** @param {TournamentSummary} tournament */
export function isLive({ state }) {
  return state === "scheduled" || state === "running";
}

/** @param {TournamentSummary} tournament */
export function eliminates({ format, elimination }) {
  return format === "knockout" || elimination;
}

/**
 * Of the form that changes a recurring tournament.
 * @param {string} clubId
 * @param {string} scheduleId
 */
export function scheduleAddress(clubId, scheduleId) {
  return `/tournaments/new?club=${clubId}&schedule=${scheduleId}`;
}

/** @param {Shape} tournament */
export function formatEmblem({ format }) {
  return el("span", { class: "emblem" }, icon(FORMAT_ICONS[format]));
}

/** @param {Shape & { settings: import("../../net/protocol.js").Settings }} tournament */
export function describe(tournament) {
  return `${describeShape(tournament)} · ${describeBoard(tournament.settings)}`;
}

/**
 * An icon that stands for words.
 * @param {import("../../ui/icons.js").IconName} name
 * @param {string} label
 * @param {string} kind
 */
export function sign(name, label, kind) {
  return el("span", { class: kind, role: "img", "aria-label": label, title: label }, icon(name));
}

/** @param {number} place */
export function medal(place) {
  return sign("trophy", entryFor(text.placeNames, place), `emblem medal place-${place}`);
}

/** @param {Shape} tournament */
function describeShape({ format, minutes, best_of, rounds, elimination }) {
  const { shape } = text;
  if (format === "rounds") {
    return (elimination ? shape.elimination : shape.rounds)({ count: rounds ?? 1 });
  }
  return format === "arena"
    ? shape.arena({ minutes: minutes ?? 0 })
    : shape.knockout({ count: best_of ?? 1 });
}
