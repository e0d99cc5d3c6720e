// Which rows to label, as a Bayesian A-optimal design (Chaloner and Verdinelli, 1995). The change that labels may show is a
// Gaussian process, so what a label will teach is known before its value is.
import type { Feature, Matrix } from "@shiftwise/core";
import { columnOf, moments, upTo } from "@shiftwise/core/statistics";
import type { Stakes } from "../families/family.js";

/** The variances of a change in the level, in effects and near a row, as in a clear shift. A row's own doubt adds to the last. */
const CHANGE = { level: 0.2, effects: 0.1, near: 0.2, reach: 4, own: 0.2 };

/** `[rows, rows]`: how the change at one row goes with that at another. */
export function covarianceOf(x: Matrix, features: readonly Feature[], { doubts }: Stakes): Float64Array[] {
  const columns = new Set(features.map(({ column }) => column)).size;
  // Each column spans about −1 to 1, however narrow it is in the pool.
  const squashed = features.map(({ role }, feature) => {
    const values = columnOf(x, feature);
    const { mean, sd } = moments(values);
    return role === "category" ? values : values.map((value) => Math.tanh((value - mean) / (sd + 1e-6) / 1.3));
  });
  const points = upTo(x.rows).map((row) => Float64Array.from(squashed, (values) => values[row]!));
  return points.map((point, row) =>
    Float64Array.from(points, (other, at) => {
      let [distance, product] = [0, 0];
      for (let feature = 0; feature < point.length; feature++) {
        distance += Math.abs(point[feature]! - other[feature]!);
        product += point[feature]! * other[feature]!;
      }
      return (
        CHANGE.level +
        (CHANGE.effects * 3 * product) / columns +
        (CHANGE.near + CHANGE.own * doubts[row]! * doubts[at]!) * Math.exp((-CHANGE.reach * distance) / 2 / columns)
      );
    }),
  );
}

/** Takes, in turn, the row whose label most lowers the weighted variance of all rows. It overwrites `covariance`. */
export function chooseRows(
  covariance: readonly Float64Array[],
  { weights, noises }: Pick<Stakes, "weights" | "noises">,
  count: number,
): { row: number; score: number }[] {
  const total = covariance.reduce((sum, own, row) => sum + weights[row]! * own[row]!, Number.MIN_VALUE);
  const waiting = new Set(covariance.keys());
  const worth = weights.map(() => 1);
  let known = new Float64Array(covariance.length);
  return upTo(Math.min(count, waiting.size)).map(() => {
    let best = { row: 0, score: -1 };
    for (const row of waiting) {
      const own = covariance[row]!;
      let sum = 0;
      for (let at = 0; at < own.length; at++) sum += weights[at]! * (own[at]! -= known[row]! * known[at]!) ** 2;
      const score = (worth[row]! * sum) / (own[row]! + noises[row]!) / total;
      if (score > best.score) best = { row, score };
    }
    waiting.delete(best.row);
    // A copy of the row would most likely get the same label.
    for (const row of waiting)
      if (covariance[row]!.every((each, at) => each === covariance[best.row]![at])) worth[row] = 1e-9;
    known = covariance[best.row]!.map((each, _, all) => each / Math.sqrt(all[best.row]! + noises[best.row]!));
    return best;
  });
}
