/**
 * Each racer's chance of winning, from nothing but what a spectator is sent.
 *
 * A racer needs the rest of their freeze, and then their closed cells at their pace so far. The
 * less time they need, the likelier they are to finish first. Where a mine puts a player out, each
 * closed cell is also a risk. `bench/chances.py` fits the figures, and checks them, on bots' races.
 */

/**
 * @typedef {object} Racer
 * @property {string} id
 * @property {import("./gap.js").Curve} curve
 * @property {[fromMs: number, untilMs: number][]} freezes
 * @property {import("../../net/schema.js").Progress["state"]} state
 *
 * @typedef {object} Race
 * @property {number} nowMs
 * @property {number} safeCells
 * @property {boolean} [minesPutOut] Otherwise they freeze.
 */

export const MODEL = {
  /** Everyone's pace starts from these cells in this time: a short race says little of it. */
  priorCells: 7.6,
  priorMs: 160_000,
  /** The finish costs as much as this many cells more: the last ones come singly. */
  finishCells: 1.8,
  /** To need half the time makes a racer 2 ** sharpness times as likely to finish first. */
  sharpness: 6,
  /** The risk of a mine, for each safe cell that is still closed. */
  riskPerCell: 0.002,
};

const STEPS = 120;

/**
 * The chances add up to 1, unless everyone has resigned.
 * @param {Racer[]} racers
 * @param {Race} race
 * @returns {Map<string, number>}
 */
export function winChances(racers, race, model = MODEL) {
  const chances = new Map(racers.map(({ id }) => [id, 0]));
  /**
   * @param {Racer[]} group
   * @param {number[]} weights
   * @param {number} total
   */
  const share = (group, weights, total) => {
    const all = sum(weights);
    group.forEach(({ id }, index) => {
      chances.set(id, (chances.get(id) ?? 0) + (all && (total * weights[index]) / all));
    });
  };
  const finishers = racers.filter(({ state }) => state === "cleared");
  if (finishers.length) {
    const firstMs = Math.min(...finishers.map((racer) => latest(racer)[0]));
    const isFirst = finishers.map((racer) => Number(latest(racer)[0] === firstMs));
    share(finishers, isFirst, 1);
    return chances;
  }
  const playing = racers.filter(({ state }) => state === "playing");
  const risk = race.minesPutOut ? model.riskPerCell : 0;
  const speeds = playing.map((racer) => neededMs(racer, race, model) ** -model.sharpness);
  const survivals = playing.map((racer) => Math.exp(-risk * (race.safeCells - latest(racer)[1])));
  const nobodyClears = survivals.reduce((product, survival) => product * (1 - survival), 1);
  share(playing, risk ? firstToSurvive(speeds, survivals) : speeds, 1 - nobodyClears);
  if (nobodyClears > 0) {
    const ranked = racers.filter(({ state }) => state !== "resigned");
    share(ranked, furthest(ranked, race.safeCells, risk), nobodyClears);
  }
  return chances;
}

/**
 * @param {Racer} racer
 * @param {Race} race
 * @param {typeof MODEL} model
 */
function neededMs(racer, { nowMs, safeCells }, { priorCells, priorMs, finishCells }) {
  const { curve, freezes } = racer;
  const opened = latest(racer)[1];
  const frozenMs = sum(freezes.map(([from, until]) => Math.max(0, Math.min(until, nowMs) - from)));
  const playedMs = Math.max(0, nowMs - frozenMs);
  const msPerCell = (playedMs + priorMs) / (opened - (curve[0]?.[1] ?? 0) + priorCells);
  const thawMs = Math.max(0, (freezes.at(-1)?.[1] ?? 0) - nowMs);
  return thawMs + (safeCells - opened + finishCells) * msPerCell;
}

/**
 * How likely each is to clear the board, and before all others who do.
 * @param {number[]} speeds
 * @param {number[]} survivals
 */
function firstToSurvive(speeds, survivals) {
  // From when even the fastest has hardly a chance to have finished, until the slowest surely has.
  const [from, to] = [0.001 / Math.max(...speeds), 20 / Math.min(...speeds)];
  return firstToHappen(speeds.length, (index, part) => {
    return survivals[index] * (1 - Math.exp(-speeds[index] * from * (to / from) ** part));
  });
}

/**
 * If nobody clears the board the most cells win, so even one who is out wins until they are passed.
 * @param {Racer[]} racers
 * @param {number} safeCells
 * @param {number} risk
 */
function furthest(racers, safeCells, risk) {
  const counts = racers.map((racer) => latest(racer)[1]);
  const most = Math.max(...counts);
  // Going back from the full board, the first to be met is the one who got furthest.
  const weights = firstToHappen(racers.length, (index, part) => {
    if (racers[index].state !== "playing") {
      return 0;
    }
    const reaches = (/** @type {number} */ count) => Math.exp(-risk * (count - counts[index]));
    const clears = reaches(safeCells);
    return (reaches(safeCells - part * (safeCells - most)) - clears) / (1 - clears);
  });
  const isUnpassed = racers.map(
    ({ state }, index) => state !== "playing" && counts[index] === most,
  );
  const each = Math.max(0, 1 - sum(weights)) / isUnpassed.filter(Boolean).length;
  return weights.map((weight, index) => (isUnpassed[index] ? each : weight));
}

/**
 * Of independent events, the chance of each to come first.
 * @param {number} count
 * @param {(index: number, part: number) => number} happenedBy Rises as `part` goes from 0 to 1.
 */
function firstToHappen(count, happenedBy) {
  const firsts = Array(count).fill(0);
  let before = firsts.slice();
  for (let step = 1; step <= STEPS; step += 1) {
    const after = before.map((_, index) => happenedBy(index, step / STEPS));
    const notYet = after.map((chance, index) => 1 - (chance + before[index]) / 2);
    const noneYet = notYet.reduce((product, chance) => product * chance, 1);
    after.forEach((chance, index) => {
      firsts[index] += notYet[index] && ((chance - before[index]) * noneYet) / notYet[index];
    });
    before = after;
  }
  return firsts;
}

/** @param {Racer} racer */
function latest({ curve }) {
  return curve.at(-1) ?? [0, 0];
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
