/** How far behind a racer is, and how fast they go, from their counts of open cells over time. */

/** @typedef {[timeMs: number, opened: number][]} Curve Steps on the game's clock, from time 0. */

const PACE_SPAN_MS = 10_000;
/** Over less time than this, a single opening would look like a pace. */
const LEAST_SPAN_MS = 3000;

/**
 * How long ago the leader passed the count that this racer has now. It is 0 if they have not.
 * @param {Curve} leaderCurve
 * @param {number} opened
 * @param {number} nowMs
 */
export function gapMs(leaderCurve, opened, nowMs) {
  const passed = leaderCurve.find(([, count]) => count > opened);
  return passed ? Math.max(0, nowMs - passed[0]) : 0;
}

/**
 * Over the last ten seconds.
 * @param {Curve} curve
 * @param {number} nowMs
 */
export function cellsPerSecond(curve, nowMs) {
  const gained = openedAt(curve, nowMs) - openedAt(curve, nowMs - PACE_SPAN_MS);
  return (1000 * gained) / Math.max(LEAST_SPAN_MS, Math.min(PACE_SPAN_MS, nowMs));
}

/**
 * @param {Curve} curve
 * @param {number} timeMs
 */
export function openedAt(curve, timeMs) {
  return (curve.findLast(([atMs]) => atMs <= timeMs) ?? curve[0])?.[1] ?? 0;
}
