import { type MatrixLike, rowOf } from "@shiftwise/core";
import { toLabelled } from "./probabilities.js";
import { sumOf } from "./vectors.js";

/**
 * The mean of `-log p(true class)`, in nats, for `[rows, classes]` probabilities and class indices. As in scikit-learn,
 * a probability counts as at least 2⁻⁵², so that one row costs at most 36.04.
 */
export function logLoss(probabilities: MatrixLike, labels: ArrayLike<number>): number {
  const checked = toLabelled(probabilities, labels);
  const losses = checked.labels.map(
    (label, row) => -Math.log(Math.max(rowOf(checked.probabilities, row)[label]!, Number.EPSILON)),
  );
  return sumOf(losses) / losses.length;
}

/** The mean squared distance from the one-hot truth, summed over classes: from 0 to 2 (Brier, 1950). */
export function brierScore(probabilities: MatrixLike, labels: ArrayLike<number>): number {
  const checked = toLabelled(probabilities, labels);
  const losses = checked.labels.map((label, row) =>
    rowOf(checked.probabilities, row).reduce((total, chance, at) => total + (chance - Number(at === label)) ** 2, 0),
  );
  return sumOf(losses) / losses.length;
}
