/** One player's line in a chart of a replay's progress. */

/**
 * @param {import("./timeline.js").Shown} replay
 * @param {number} seat
 */
export function curveOf({ players, statuses, steps }, seat) {
  /** @type {[number, number][]} */
  const points = [[0, statuses[seat].opened]];
  for (const step of steps) {
    const status = step.statuses?.find((each) => each.seat === seat);
    if (status) {
      points.push([step.time_ms, status.opened]);
    }
  }
  const endMs = points[points.length - 1][0];
  return { index: seat, name: players[seat].name, points, endMs, picked: false };
}
