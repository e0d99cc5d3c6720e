import { type Matrix, rowOf } from "@shiftwise/core";
import type { ClassPrediction, RegressionPrediction } from "@shiftwise/nn";
import { effectiveSampleSize } from "@shiftwise/shift/density-ratio";
import type { LabelledRows } from "../inputs/rows.js";
import { joined, mean } from "../statistics.js";

/** Predictions for rows that the model did not see, beside their labels. */
export interface Outcome {
  readonly y: Float64Array;
  /** How much each row speaks for the target. */
  readonly weights: Float64Array;
  /** `[rows, 1]` of means, or `[rows, classes]` of log probabilities, up to a constant for each row. */
  readonly scores: Matrix<Float64Array>;
  /** For amounts. Otherwise empty. */
  readonly epistemic: Float64Array;
  readonly aleatoric: Float64Array;
  /** Rows with the same number err together. */
  readonly groups?: Float64Array;
}

const LEAST_PROBABILITY = 1e-9;

/** `prediction` is a model's, for these rows. */
export function outcomeOf(prediction: unknown, { y, groups }: LabelledRows, weights?: Float64Array): Outcome {
  const predicted = prediction as RegressionPrediction | ClassPrediction;
  const known = { y, weights: weights ?? new Float64Array(y.length).fill(1), ...(groups && { groups }) };
  if ("mean" in predicted) {
    const { mean: data, epistemic, aleatoric } = predicted;
    return { ...known, scores: { rows: y.length, cols: 1, data }, epistemic, aleatoric };
  }
  const data = Float64Array.from(predicted.probabilities.data, (chance) => Math.log(chance + LEAST_PROBABILITY));
  return {
    ...known,
    scores: { ...predicted.probabilities, data },
    epistemic: new Float64Array(),
    aleatoric: new Float64Array(),
  };
}

/** How many unweighted rows would say as much. */
export const worthOf = ({ weights }: Outcome): number => (weights.length > 0 ? effectiveSampleSize(weights) : 0);

/** The same, with a group counted once. */
export const unitsOf = (outcome: Outcome): number =>
  outcome.groups ? Math.min(worthOf(outcome), new Set(outcome.groups).size) : worthOf(outcome);

export function pool(outcomes: readonly Outcome[]): Outcome {
  const all = (field: Exclude<keyof Outcome, "scores">): Float64Array =>
    joined(outcomes.map((outcome) => outcome[field] ?? []));
  const y = all("y");
  const scores = {
    rows: y.length,
    cols: outcomes[0]?.scores.cols ?? 1,
    data: joined(outcomes.map((each) => each.scores.data)),
  };
  const groups = outcomes[0]?.groups && { groups: all("groups") };
  return { y, weights: all("weights"), scores, epistemic: all("epistemic"), aleatoric: all("aleatoric"), ...groups };
}

export function probabilitiesOf({ scores }: Outcome): Matrix<Float64Array> {
  const probabilities = { ...scores, data: scores.data.slice() };
  for (let row = 0; row < scores.rows; row++) {
    const own = rowOf(probabilities, row);
    const top = Math.max(...own);
    const total = own.reduce((sum, score, at) => sum + (own[at] = Math.exp(score - top)), 0);
    own.forEach((odds, at) => (own[at] = odds / total));
  }
  return probabilities;
}

/** Each row's squared error, or its log loss. */
function rowLosses(outcome: Outcome): Float64Array {
  const { y, scores } = outcome;
  if (scores.cols === 1) return y.map((label, row) => (label - scores.data[row]!) ** 2);
  const { cols, data } = probabilitiesOf(outcome);
  return y.map((label, row) => -Math.log(data[row * cols + label]! + LEAST_PROBABILITY));
}

/** The RMSE, or the log loss. */
export function lossOf(outcomes: readonly Outcome[]): number {
  const all = pool(outcomes);
  const loss = mean(rowLosses(all), all.weights);
  return all.scores.cols === 1 ? Math.sqrt(loss) : loss;
}

/** How many standard errors the challenger's loss lies below the holder's, on the same rows. */
export function lead(challenger: readonly Outcome[], holder: readonly Outcome[], lossesOf = rowLosses): number {
  const [first, second] = [pool(challenger), pool(holder)];
  const held = lossesOf(second);
  const gains = lossesOf(first).map((loss, row) => held[row]! - loss);
  const gain = mean(gains, first.weights);
  const total = mean(first.weights) * gains.length;
  const byGroup = new Map<number, number>();
  gains.forEach((each, row) => {
    const group = first.groups?.[row] ?? row;
    byGroup.set(group, (byGroup.get(group) ?? 0) + (first.weights[row]! / total) * (each - gain));
  });
  return gain / Math.sqrt([...byGroup.values()].reduce((sum, part) => sum + part ** 2, 0)) || 0;
}

/** The same rows, all given one prediction: a mean, or a log share for each class. */
export function asConstant(outcome: Outcome, centre: readonly number[]): Outcome {
  const { scores } = outcome;
  return { ...outcome, scores: { ...scores, data: scores.data.map((_, at) => centre[at % centre.length]!) } };
}
