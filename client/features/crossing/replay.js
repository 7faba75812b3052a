/** A crossing's replay: each board with its walker, and the trail so far. */

import { Viewer } from "../../game/replay/viewer.js";
import { indexOf, START } from "./paths.js";
import { WalkLayer } from "./walk-layer.js";

/**
 * @import { Cell } from "../../net/protocol.js"
 * @import { ReplayDocument } from "../../net/schema.js"
 * @import { BoardPane } from "../../game/replay/board-pane.js"
 * @import { Step } from "../../net/schema.js"
 */

/**
 * @param {ReplayDocument} replay
 * @param {AbortSignal} signal
 * @param {string} [you]
 */
export function replayViewer(replay, signal, you) {
  const viewer = new Viewer(replay, signal, you);
  const { timeline } = viewer.playback;
  /** @type {WeakMap<BoardPane, { layer: WalkLayer, position: number }>} */
  const drawn = new WeakMap();

  function draw() {
    const { position, boards } = timeline;
    for (const [seat, pane] of viewer.panes) {
      if (drawn.get(pane)?.position === position) {
        continue;
      }
      const layer = drawn.get(pane)?.layer ?? new WalkLayer(replay.settings);
      const cells = trailOf(seat, replay.steps.slice(0, position));
      const place = cells.at(-1) ?? START;
      drawn.set(pane, { layer, position });
      pane.widget.setLayer(layer);
      layer.showTrails([{ cells, seat }]);
      layer.showWalker(place, seat, Number(boards[seat][indexOf(place)]));
    }
  }

  viewer.screen.classList.add("crossing");
  viewer.addEventListener("change", draw);
  draw();
  return viewer;
}

/**
 * A step that was taken tells one count; a step onto a mine leaves the walker where they were.
 * @param {number} seat
 * @param {Step[]} steps
 */
function trailOf(seat, steps) {
  /** @type {Cell[]} */
  const trail = [START];
  for (const { click, cells } of steps) {
    if (click?.[0] === seat && typeof cells?.[0]?.[2] === "number") {
      trail.push([click[2], click[3]]);
    }
  }
  return trail;
}
