import { entryFor, ordinalForm } from "../../common/messages.js";
import { common } from "../../common/text.js";
import { el } from "../../ui/dom.js";
import { formatShare, formatTime } from "../../ui/format.js";
import { chip, guestMark, playerBadge, playerName } from "../../ui/player.js";
import { fullProgress, isTeamGame, traitsOf } from "../modes.js";
import { play } from "../play/text.js";
import { nameState } from "../settings/summary.js";
import { result as text } from "./text.js";

/**
 * @import { Settings } from "../../net/protocol.js"
 * @import { Standing } from "../../net/schema.js"
 * @import { Outcome } from "./result-card.js"
 */

/**
 * The standings, which also pick whose board and figures are shown.
 * @param {Outcome} outcome
 * @param {Standing} picked
 * @param {(standing: Standing) => void} onPick
 */
export function standingsList({ result, settings, seating, you }, picked, onPick) {
  const hasPlaces = !result.void && !isTeamGame(settings);
  const nameOf = new Map(result.standings.map(({ player, name }) => [player, name]));
  const names = seating.map((player) => nameOf.get(player) ?? common.formerPlayer);
  const rows = result.standings.map((standing) => {
    const [figure, note] = achievement(standing, settings);
    const mistakes = standing.mistakes > 0 && play.mistakes({ count: standing.mistakes });
    const isHeld = Boolean(standing.held) && !result.void;
    const checked = standing === picked;
    const onchange = () => onPick(standing);
    return el(
      "label",
      { class: "standing" },
      el("input", { type: "radio", name: "standing", checked, onchange }),
      hasPlaces && el("span", { class: "rank" }, placeName(standing.rank)),
      playerBadge(seating.indexOf(standing.player), standing.name, names),
      playerName(standing.name),
      standing.player === you ? chip(common.you) : guestMark(standing),
      el("span", { class: "muted small note" }, isHeld ? "" : note || mistakes),
      isHeld && chip(text.held.label, "warn"),
      el("b", {}, figure),
    );
  });
  const legend = el("legend", { class: "visually-hidden" }, text.standings);
  return el("fieldset", { class: "standings" }, legend, ...rows);
}

/**
 * The figure that a player is ranked by, and a word on how their game ended if it ended early.
 * @param {Standing} standing
 * @param {Settings} settings
 */
function achievement({ state, time_ms, opened, points }, settings) {
  if (traitsOf(settings).oneBoard) {
    const figure = points === null ? play.cells({ count: opened }) : play.points({ count: points });
    return [figure, state === "resigned" ? play.states.resigned : ""];
  }
  if (time_ms === null) {
    return [formatShare(opened, fullProgress(settings)), nameState(state, settings)];
  }
  return [formatTime(time_ms, 3), ""];
}

/** @param {number} place */
export function placeName(place) {
  return (entryFor(text.places, ordinalForm(place)) ?? text.places.other)({ place });
}
