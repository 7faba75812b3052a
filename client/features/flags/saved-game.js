/** A saved game of Flags: its page, and its replay. */

import { common } from "../../common/text.js";
import { Viewer } from "../../game/replay/viewer.js";
import { readPicture } from "../../game/room/faces.js";
import { api } from "../../net/api.js";
import { el, linkButton } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { Parts } from "../../ui/parts.js";
import { toast } from "../../ui/toast.js";
import { ClaimsLayer } from "./claims-layer.js";
import { FlagsFrame } from "./flags-frame.js";
import { flagsResultCard } from "./result-card.js";
import { SIZE, turnAfter } from "./rules.js";
import { Scoreboard } from "./scoreboard.js";
import { flags as text } from "./text.js";

/**
 * @import { PlayerName } from "../../net/schema.js"
 * @import { GameRecord } from "../../net/protocol.js"
 */

/**
 * @param {GameRecord} record
 * @param {string | undefined} you
 * @param {AbortSignal} signal
 */
export function savedGame(record, you, signal) {
  const { id, settings, players, standings, boards, mines } = record;
  const frame = new FlagsFrame({}, signal);
  const layer = frame.lay(namer(players));
  const seating = players.map((player) => player.id);
  const outcome = { result: { ...record, game: id }, settings, seating, you };
  const card = flagsResultCard(outcome, linkButton(text.play, "/flags", "primary large"));
  const found = standings.reduce((sum, { points }) => sum + (points ?? 0), 0);
  const playedMs = Math.max(...standings.map(({ played_ms }) => played_ms));
  frame.widget.setLocked(true);
  frame.showHunt(readPicture(boards?.[seating[0]] ?? ".".repeat(SIZE.width * SIZE.height)), mines);
  frame.showCounters(SIZE.mines - found, formatTime(playedMs));
  // Only the replay says who found which mine.
  api("GET /games/{id}/replay", { id }).then(
    (replay) => layer.show(turnAfter(replay, replay.steps.length).sides),
    () => signal.aborted || toast(common.unreachable),
  );
  return { frame, card };
}

/**
 * @param {import("../../net/schema.js").ReplayDocument} replay
 * @param {AbortSignal} signal
 * @param {string} [you]
 */
export function replayViewer(replay, signal, you) {
  const viewer = new Viewer(replay, signal, you);
  const { timeline } = viewer.playback;
  const layer = new ClaimsLayer(namer(replay.players));
  const scoreboard = new Scoreboard(replay.players, you);
  const parts = new Parts();

  function draw() {
    parts.whenChanged("turn", [timeline.position], () => {
      const turn = turnAfter(replay, timeline.position);
      layer.show(turn.sides);
      scoreboard.show(turn);
    });
  }

  viewer.panes.get(0)?.widget.setLayer(layer);
  viewer.screen.classList.add("flags");
  const heading = el("h2", {}, text.score);
  viewer.playerList = el("section", { class: "card" }, heading, scoreboard.element);
  viewer.addEventListener("change", draw);
  draw();
  return viewer;
}

/** @param {PlayerName[]} players */
function namer(players) {
  return (/** @type {string} */ id) =>
    players.find((player) => player.id === id)?.name ?? common.formerPlayer;
}
