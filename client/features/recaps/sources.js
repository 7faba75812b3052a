/** Where a recap's attempts come from: a daily among a club or friends, or a sealed race. */

import { api } from "../../net/api.js";
import { formatDay, tablePath } from "../dailies/days.js";
import { dailies } from "../dailies/text.js";
import { dailyBoardName } from "../dailies/wording.js";
import { recaps as text } from "./text.js";

/**
 * @import { Lineup, RecapDocument } from "../../net/schema.js"
 *
 * @typedef {object} Source
 * @property {string} name
 * @property {string} [day]
 * @property {string} path Of the board's own page.
 * @property {(players: string) => Promise<Lineup>} lineup
 * @property {(players: string) => Promise<RecapDocument>} race
 */

/**
 * @param {import("../../shell/router.js").Visit} visit
 * @returns {Source}
 */
export function sourceOf({ params, query }) {
  const { date = "", board = "", race } = params;
  return race ? sealedRace(race) : daily(date, board.toLowerCase(), query.get("club") ?? "");
}

/**
 * @param {string} id
 * @returns {Source}
 */
function sealedRace(id) {
  return {
    name: text.sealed,
    path: `/s/${id}`,
    lineup: (players) => api("GET /recaps/sealed/{id}", { id, query: { players } }),
    race: (players) => api("GET /recaps/sealed/{id}/replay", { id, query: { players } }),
  };
}

/**
 * @param {string} date
 * @param {string} id
 * @param {string} club
 * @returns {Source}
 */
function daily(date, id, club) {
  return {
    name: dailies.dailyName({ board: dailyBoardName(id) }),
    day: Number.isNaN(Date.parse(date)) ? undefined : formatDay(date, { dateStyle: "medium" }),
    path: tablePath(date, id),
    lineup: (players) =>
      api("GET /recaps/daily/{date}/{id}", { date, id, query: { club, players } }),
    race: (players) =>
      api("GET /recaps/daily/{date}/{id}/replay", { date, id, query: { club, players } }),
  };
}
