import { checkOption, InputError, type Key, type Matrix, type MatrixLike } from "@shiftwise/core";
import { randomStream, toMatrix } from "@shiftwise/core";
import { squaredDistance } from "./centres.js";
import { checkOptions } from "./options.js";
import { checkEach, checkKey, checkRows, toVector } from "./vectors.js";

/** A floor on the shifted scores, so that a low-scoring new row still beats an exact copy of a chosen one. */
const LEAST_WORTH = 1e-6;

export interface BatchOptions {
  /** How many rows to choose. A smaller pool is returned whole. */
  readonly count: number;
  /** `[rows, cols]` on comparable scales. With them, rows that resemble a chosen one are passed over. */
  readonly features?: MatrixLike;
  /**
   * The radius within which a chosen row lowers others' scores, as a share of the typical distance between two rows.
   * @default 0.6
   */
  readonly radius?: number;
}

/**
 * The indices of the rows to label next, best first. The highest scores alone tend to be many copies of one doubt. So
 * with `features`, each choice maximises `(score - lowest score) × min(1, (gap / reach)²)`, where `gap` is the distance
 * to the nearest row chosen so far: local penalisation (González et al., 2016), in `rows × count × cols` steps.
 */
export function selectBatch(scores: ArrayLike<number>, options: BatchOptions): number[] {
  const values = toVector(scores, "scores");
  checkOptions(options, "count");
  const count = Math.min(checkOption("count", options?.count, "count"), values.length);
  const radius = checkOption("radius", options.radius ?? 0.6, "positive");
  if (options.features === undefined) return highest(values, count);
  const features = toMatrix(options.features, "features");
  checkRows("features", features.rows, { name: "scores", rows: values.length });
  if (count === 0) return [];
  const squaredReach = radius ** 2 * typicalSquaredDistance(features);
  if (!Number.isFinite(squaredReach))
    throw new InputError("OVERFLOW", "The spread of features is beyond the range of float64. Rescale them.");
  if (squaredReach === 0) return highest(values, count);

  // In order of score, so that ties go to the higher one. Halving keeps the range finite.
  const waiting = highest(values, values.length);
  const lowest = values[waiting.at(-1)!]! / 2;
  const range = values[waiting[0]!]! / 2 - lowest || 1;
  const worth = values.map((score) => (score / 2 - lowest) / range + LEAST_WORTH);
  const novelty = new Float64Array(values.length).fill(1);
  const chosen = waiting.splice(0, 1);
  // How many of the chosen rows each novelty has been compared with. It only falls, so most rows never need an update.
  const compared = new Int32Array(values.length);
  while (chosen.length < count) {
    let best = 0;
    let most = -1;
    for (let at = 0; at < waiting.length && worth[waiting[at]!]! > most; at++) {
      const row = waiting[at]!;
      while (compared[row]! < chosen.length && worth[row]! * novelty[row]! > most) {
        const squared = squaredDistance(features, row, features, chosen[compared[row]!++]!);
        novelty[row] = Math.min(novelty[row]!, squared / squaredReach);
      }
      if (worth[row]! * novelty[row]! > most) [best, most] = [at, worth[row]! * novelty[row]!];
    }
    chosen.push(...waiting.splice(best, 1));
  }
  return chosen;
}

/**
 * Draws rows without replacement, each in proportion to its score (Kirsch et al., 2023): a varied batch with no need of
 * features. Rows that score 0 come last, in random order.
 */
export function sampleBatch(scores: ArrayLike<number>, options: { count: number; key: Key }): number[] {
  const values = toVector(scores, "scores");
  checkEach(values, "scores", (score) => score >= 0, "Give scores of 0 or more.");
  checkOptions(options, "count");
  const count = checkOption("count", options?.count, "count");
  const random = randomStream(checkKey(options.key));
  // The highest of log score + Gumbel noise are such a draw. -1000 is below the logarithm of any positive float64.
  const noisy = values.map((score) => Math.max(Math.log(score), -1000) - Math.log(-Math.log(random.uniform())));
  return highest(noisy, count);
}

/** Ties go to the lower index. */
function highest(values: Float64Array, count: number): number[] {
  return [...values.keys()].sort((a, b) => values[b]! - values[a]!).slice(0, count);
}

/** Twice the median squared distance from the mean row: that between two rows, but little moved by a few outliers. */
function typicalSquaredDistance(x: Matrix): number {
  const { rows, cols, data } = x;
  const mean = { rows: 1, cols, data: new Float64Array(cols) };
  for (let row = 0; row < rows; row++)
    for (let col = 0; col < cols; col++) mean.data[col]! += data[row * cols + col]! / rows;
  const squares = new Float64Array(rows).map((_, row) => squaredDistance(x, row, mean, 0)).sort();
  return 2 * (squares[rows >> 1] || squares[rows - 1]!);
}
