/** The map that a race leaves behind, on its result and beside its replay. */

import { common } from "../../common/text.js";
import { el } from "../../ui/dom.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { RaceMap } from "./race-map.js";
import { map as text } from "./text.js";

/**
 * @param {object} race
 * @param {import("../../net/protocol.js").Shape} race.settings
 * @param {import("./tints.js").CommonCell[]} [race.common]
 * @param {{ id: string, name: string }[]} race.players In seating order.
 * @param {string[]} [race.letters]
 * @param {"h2" | "h3"} level
 * @param {AbortSignal} signal
 */
export async function finishedMap({ settings, common: cells, players, letters }, level, signal) {
  await loadStylesheet("game/watching/map.css");
  const names = new Map(players.map(({ id, name }) => [id, name]));
  const nameOf = (/** @type {string} */ player) => names.get(player) ?? common.formerPlayer;
  const map = new RaceMap(settings, letters, [...names.keys()], nameOf);
  map.add(cells ?? []);
  if (signal.aborted) {
    map.destroy();
  }
  signal.addEventListener("abort", () => map.destroy());
  return el("section", { class: "finished-map" }, el(level, {}, text.title), map.element);
}
