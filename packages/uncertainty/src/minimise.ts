const GRID_STEPS = 8;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const TOLERANCE = 1e-7;

/**
 * The factor from `1 / limit` to `limit` with the least loss: a grid in its logarithm, then golden sections about the
 * best point. A loss that no factor improves gives exactly 1.
 */
export function bestFactor(loss: (factor: number) => number, limit: number): number {
  const reach = Math.log(limit);
  const step = reach / GRID_STEPS;
  let best = 0;
  let least = loss(1);
  function tryAt(logFactor: number): number {
    const value = loss(Math.exp(logFactor));
    if (value < least - 1e-14 * Math.abs(least) || least === Infinity) [best, least] = [logFactor, value];
    return value;
  }
  for (let at = 1; at <= GRID_STEPS; at++) for (const side of [1, -1]) tryAt(side * at * step);

  let low = Math.max(-reach, best - step);
  let high = Math.min(reach, best + step);
  let left = tryAt(high - GOLDEN * (high - low));
  let right = tryAt(low + GOLDEN * (high - low));
  while (high - low > TOLERANCE) {
    if (left < right) {
      high = low + GOLDEN * (high - low);
      [left, right] = [tryAt(high - GOLDEN * (high - low)), left];
    } else {
      low = high - GOLDEN * (high - low);
      [left, right] = [right, tryAt(low + GOLDEN * (high - low))];
    }
  }
  return Math.exp(best);
}
