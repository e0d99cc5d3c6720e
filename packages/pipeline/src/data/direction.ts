import type { Matrix } from "@shiftwise/core";
import { columnOf, mean, moments, upTo } from "@shiftwise/core/statistics";
import { effectiveSampleSize } from "@shiftwise/shift/density-ratio";

/** The direction in which the target's centre lies from the source's. */
export interface Direction {
  /** Each source row's place along it. */
  readonly along: Float64Array;
  /** How far along it the target's centre lies from the source's. */
  readonly length: number;
}

export function directionTo(source: Matrix, target: Matrix): Direction {
  const { rows, cols, data } = source;
  const move = upTo(cols).map((col) => mean(columnOf(target, col)) - mean(columnOf(source, col)));
  const along = new Float64Array(rows).map((_, row) =>
    move.reduce((sum, step, col) => sum + step * data[row * cols + col]!, 0),
  );
  return { along, length: move.reduce((sum, step) => sum + step ** 2, 0) };
}

/** Slopes are per standard deviation along the direction. */
const TILT = { step: 0.1, most: 3, leastShare: 0.5, cap: 10 };

/**
 * Row weights that grow exponentially toward the target, until the centres meet or the effective sample size is halved.
 * Unlike a density ratio, they exist where the two do not overlap.
 */
export function tiltedWeights({ along, length }: Direction): Float64Array {
  const { mean: centre, sd } = moments(along);
  let steepest: Float64Array = along.map(() => 1);
  for (let slope = TILT.step; slope <= TILT.most && sd > 0; slope += TILT.step) {
    const weights = along.map((place) => Math.min(TILT.cap, Math.exp((slope * (place - centre)) / sd)));
    if (effectiveSampleSize(weights) < TILT.leastShare * along.length || mean(along, weights) - centre > length) break;
    steepest = weights;
  }
  return steepest;
}
