/** The names and addresses of a league's months, which are written `YYYY-MM`. */

import { addDays, formatDay } from "../dailies/days.js";

/** @param {string} month */
export function monthName(month) {
  return formatDay(`${month}-01`, { year: "numeric", month: "long" });
}

/**
 * @param {string} clubId
 * @param {string} [month] By default, whichever is under way.
 */
export function leaguePath(clubId, month) {
  const path = `/clubs/${clubId}/league`;
  return month ? `${path}?month=${month}` : path;
}

/** @param {string} date */
export function monthOf(date) {
  return date.slice(0, "YYYY-MM".length);
}

/** @param {string} month */
export function monthBefore(month) {
  return monthOf(addDays(`${month}-01`, -1));
}

/** @param {string} month */
export function monthAfter(month) {
  return monthOf(addDays(`${month}-01`, 31));
}

/** @param {string} month */
export function daysIn(month) {
  return Number(addDays(`${monthAfter(month)}-01`, -1).slice(-2));
}
