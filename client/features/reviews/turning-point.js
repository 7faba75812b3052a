/** Where a race was won. */

import { entryFor } from "../../common/messages.js";
import { curveOf } from "../../game/replay/curve.js";
import { progressChart } from "../../game/result/chart.js";
import { button, el } from "../../ui/dom.js";
import { formatClock } from "../../ui/format.js";
import { playerName } from "../../ui/player.js";
import { review as text } from "./text.js";

/** @import { TurningPoint } from "../../net/schema.js" */

/**
 * @param {import("../../game/replay/timeline.js").Shown} replay
 * @param {TurningPoint} point
 * @param {() => void} show
 */
export function turningPointCard(replay, { winner, rival, cause, time_ms }, show) {
  const { width, height, mines } = replay.settings;
  const [first, second] = [winner, rival].map((seat) => playerName(replay.players[seat].name));
  const curves = [winner, rival].map((seat) => curveOf(replay, seat));
  return el(
    "section",
    { class: "card turning-point" },
    el("h2", {}, text.race.title),
    el(
      "p",
      {},
      ...entryFor(text.race.causes, cause).parts({
        winner: first,
        rival: second,
        time: formatClock(time_ms),
      }),
    ),
    progressChart(curves, width * height - mines),
    button(text.race.show, show),
  );
}
