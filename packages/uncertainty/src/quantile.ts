import { type Components, meanOf, meanSquare } from "./mixture.js";
import { sumCdfs } from "./mixture-cdf.js";

const STANDARD_NORMAL: Components = { means: Float64Array.of(0), sds: Float64Array.of(1) };
/** A step this small, in units of the narrowest Gaussian, is the last: the error that it leaves is about its cube. */
const LAST_STEP = 1e-4;
const SUMS = new Float64Array(3);

/** The function from a mixture to the point below which it has probability `tail`, which is at most a half. */
export function lowerQuantile(tail: number): (components: Components) => number {
  const z = solve(STANDARD_NORMAL, tail, -40, 0, -1);
  return (components) => {
    const { means, sds } = components;
    // The mixture's quantile lies between the least and the greatest of its components' quantiles.
    let low = Infinity;
    let high = -Infinity;
    for (let draw = 0; draw < means.length; draw++) {
      const own = means[draw]! + z * sds[draw]!;
      if (own < low) low = own;
      if (own > high) high = own;
    }
    const width = high - low;
    if (!Number.isFinite(width)) return Infinity;
    if (width === 0) return low;
    // Start from the one Gaussian with the same moments. Squares in units of the bracket do not overflow.
    const mean = meanOf(means);
    const guess = mean + z * width * Math.sqrt(meanSquare(means, mean, width) + meanSquare(sds, 0, width));
    return solve(components, tail, low, high, guess > low && guess < high ? guess : low + width / 2);
  };
}

/**
 * Solves `cdf(x) = tail` between `low` and `high` by Newton's method with Halley's correction. A step that leaves the
 * bracket, or fails to shrink, gives way to bisection. No tolerance is absolute, so the label's scale does not matter.
 */
function solve(components: Components, tail: number, low: number, high: number, start: number): number {
  const { means, sds } = components;
  let unit = Infinity;
  for (let draw = 0; draw < sds.length; draw++) if (sds[draw]! < unit) unit = sds[draw]!;
  let x = start;
  let lastMove = Infinity;
  let moveBefore = Infinity;
  for (;;) {
    sumCdfs(components, x, unit, SUMS);
    const slope = SUMS[1]!;
    const curvature = SUMS[2]!;
    const excess = SUMS[0]! - tail * means.length;
    if (excess < 0) low = x;
    else high = x;

    // Where there is no slope the step is not a number, and fails both of the tests below.
    const newton = excess / slope;
    let next = x - (unit * newton) / (1 - (0.5 * newton * curvature) / slope);
    if (Math.abs(newton) < LAST_STEP && next >= low && next <= high) return next;
    if (!(next > low && next < high && Math.abs(next - x) < moveBefore / 2)) {
      next = low + (high - low) / 2;
      if (next === low || next === high) return high;
    }
    moveBefore = lastMove;
    lastMove = Math.abs(next - x);
    x = next;
  }
}
