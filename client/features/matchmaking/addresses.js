/** The address of the page that waits at some levels, as in /quick/beginner-expert. */

import { LEVELS } from "../../game/settings/levels.js";

/** @param {string[]} levels */
export function waitingPath(levels) {
  return `/quick/${levels.join("-")}`;
}

/**
 * None if any of them is unknown.
 * @param {string} named The last part of the address.
 */
export function levelsIn(named) {
  const levels = [...new Set(named.toLowerCase().split("-"))];
  return levels.every((level) => Object.hasOwn(LEVELS, level)) ? levels : [];
}

export function isOnWaitingPage() {
  return /^\/quick\/./.test(location.pathname);
}
