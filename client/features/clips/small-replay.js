/** A game's replay with no page around it. It fills the box that it is put in. */

import { viewsOf, withViews } from "../../game/modes.js";
import { PlayerLine } from "../../game/replay/player-line.js";
import { Viewer } from "../../game/replay/viewer.js";
import { BOARD_STYLES } from "../../game/styles.js";
import { api } from "../../net/api.js";
import { el } from "../../ui/dom.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { withFilePlayer } from "../imports/attribution.js";

const STYLES = [
  ...BOARD_STYLES,
  "game/play/game-panel.css",
  "game/replay/replay.css",
  "features/clips/small-replay.css",
];
const MOST_PLAYERS = 2;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function loadSmallReplay(id, signal) {
  const [replay] = await Promise.all([
    api("GET /games/{id}/replay", { id }).then(withViews).then(withFilePlayer),
    ...STYLES.map(loadStylesheet),
  ]);
  signal.throwIfAborted();
  const viewer =
    viewsOf(replay.settings)?.replayViewer?.(replay, signal) ?? new Viewer(replay, signal);
  const { playback } = viewer;
  // A shared board has no line of its own.
  const others = [...replay.players.keys()].filter((seat) => seat !== viewer.firstSeat);
  const named = replay.one_board ? [viewer.firstSeat, ...others].slice(0, MOST_PLAYERS) : [];
  const lines = named.sort((a, b) => a - b).map((seat) => new PlayerLine(playback, seat));
  const update = () => lines.forEach((line) => void line.update());
  viewer.addEventListener("change", update);
  update();
  if (lines.length > 0) {
    const kind = typeof replay.statuses[0].points === "number" ? "sharers for-points" : "sharers";
    viewer.screen.prepend(el("div", { class: kind }, ...lines.map((line) => line.element)));
  }
  return {
    element: el("div", { class: "small-replay" }, viewer.screen),
    viewer,
    start() {
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
        playback.play();
      }
    },
  };
}
