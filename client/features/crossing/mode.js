/** Crossing, alone or as a race. */

import { ResultCard } from "../../game/result/result-card.js";
import { linkButton } from "../../ui/dom.js";
import { FieldFrame } from "./field-frame.js";
import { GOAL, START, stepsBetween } from "./paths.js";
import { replayViewer } from "./replay.js";
import { CrossingScreen } from "./screen.js";
import { describeRules, settingsForm } from "./settings.js";
import { crossing as text } from "./text.js";

/** @type {import("../../game/modes.js").Views} */
export const views = {
  styles: ["features/crossing/crossing.css"],
  Screen: CrossingScreen,
  pitch: text.pitch,
  finished: text.finished,
  terms: text.terms,
  fullProgress: (settings) => stepsBetween(START, GOAL, settings),
  settingsForm,
  describeRules,
  replayViewer,

  savedGame(record, you, signal) {
    const { id, settings, players } = record;
    const frame = new FieldFrame({}, signal);
    const layer = frame.lay(settings);
    const seating = players.map((player) => player.id);
    const onPick = (/** @type {string} */ player) => frame.showTrails(layer, player, record);
    const outcome = { result: { ...record, game: id }, settings, seating, you, onPick };
    const card = new ResultCard(
      outcome,
      frame,
      linkButton(text.play, "/crossing", "primary large"),
    );
    card.showRecord(record);
    return { frame, card: card.element };
  },
};
