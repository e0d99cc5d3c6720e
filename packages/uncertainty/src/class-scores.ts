import { InputError, type MatrixLike, rowOf } from "@shiftwise/core";
import { toLabelled } from "./probabilities.js";
import { checkEach, checkNotEmpty, sumOf, toVector } from "./vectors.js";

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

/** The share of rows whose set of class indices holds the true class. */
export function setCoverage(sets: readonly (readonly number[])[], labels: ArrayLike<number>): number {
  const isClass = (label: number): boolean => Number.isInteger(label) && label >= 0;
  const isSet = (set: readonly number[]): boolean => Array.isArray(set) && set.every(isClass);
  // A row of a mask, such as [0, 1, 1], would pass for classes 0 and 1. Its repeats give it away.
  const wrong = sets.findIndex((set) => !isSet(set) || new Set(set).size < set.length);
  if (wrong >= 0)
    throw new InputError(
      "BAD_VALUE",
      `sets has ${JSON.stringify(sets[wrong])} at [${wrong}]. Give each row a list of class indices, not a mask.`,
    );
  checkNotEmpty("sets", sets.length);
  const truth = toVector(labels, "labels", { name: "sets", rows: sets.length });
  checkEach(truth, "labels", isClass, "Give class indices, from 0.");
  return sumOf(truth.map((label, row) => Number(sets[row]!.includes(label)))) / truth.length;
}
