import { type AnyMatrix, InputError, type Key, LEAST_PROBABILITY, type Matrix, rowOf, toKey } from "@shiftwise/core";
import {
  asMixture,
  type ClassPrediction,
  type Model,
  type RegressionPrediction,
  type TrainingData,
} from "@shiftwise/nn";
import { logDensity } from "@shiftwise/uncertainty";

/** A method with all its settings. It returns the model for the target, and takes its randomness from `key`. */
export type Learner = (data: TrainingData, key: Key) => Promise<Model>;

/** `error` is the share of wrong classes, or the squared error in the label's units. `logLoss` is in nats. */
export type LossName = "error" | "logLoss";

/** A mean loss per row. Lower is better. */
export interface Score {
  readonly loss: number;
  /** From the sampling of the held-out rows or domains. It leaves out how much another fit would differ. */
  readonly standardError: number;
}

export interface ScorerOptions {
  /** @default "error" */
  readonly loss?: LossName;
  /** Decides the splits and the learner's keys. Compare learners under one seed. @default 0 */
  readonly seed?: number | Key;
}

export function readOptions({ loss = "error", seed }: ScorerOptions): { loss: LossName; key: Key } {
  if (!["error", "logLoss"].includes(loss))
    throw new InputError("BAD_OPTION", `There is no loss "${loss}". Choose error or logLoss.`);
  return { loss, key: toKey(seed) };
}

/** The loss of each row. A class that the model never met counts as having no chance. */
export async function rowLosses(
  model: Model,
  { x, y }: { readonly x: AnyMatrix; readonly y: Matrix },
  loss: LossName,
): Promise<number[]> {
  const { likelihood } = model.architecture;
  const draws = await model.sample(x);
  const overCells = (cell: (label: number, row: number, col: number) => number): number[] =>
    Array.from({ length: y.rows }, (_, row) =>
      Array.from(rowOf(y, row)).reduce((sum, label, col) => sum + cell(label, row, col), 0),
    );

  if (likelihood.task === "regression") {
    if (loss === "logLoss") {
      const densities = logDensity(asMixture(draws), y.data);
      return overCells((_, row, col) => -densities[row * y.cols + col]!);
    }
    const { mean } = likelihood.summarise(draws) as RegressionPrediction;
    return overCells((label, row, col) => (mean[row * y.cols + col]! - label) ** 2);
  }
  const { probabilities, classes } = likelihood.summarise(draws) as ClassPrediction;
  const cost = (row: number, truth: number): number =>
    loss === "error"
      ? Number(classes[row] !== truth)
      : -Math.log(Math.max(LEAST_PROBABILITY, rowOf(probabilities, row)[truth] ?? 0));
  return overCells((label, row, col) => (y.cols === 1 ? cost(row, label) : label * cost(row, col)));
}

/** The weighted mean, with the delta method's standard error. Equal weights give the usual s / √n. */
export function meanScore(losses: readonly number[], weights?: ArrayLike<number>): Score {
  const weightAt = (at: number): number => weights?.[at] ?? 1;
  const sumOf = (term: (loss: number, weight: number) => number): number =>
    losses.reduce((sum, loss, at) => sum + term(loss, weightAt(at)), 0);
  const total = sumOf((_, weight) => weight);
  const loss = sumOf((each, weight) => (weight / total) * each);
  const concentration = sumOf((_, weight) => (weight / total) ** 2);
  if (!(concentration < 1))
    throw new InputError("BAD_WEIGHTS", "Fewer than 2 held-out rows have any weight. Give more rows a weight above 0.");
  const variance = sumOf((each, weight) => ((weight / total) * (each - loss)) ** 2) / (1 - concentration);
  return { loss, standardError: Math.sqrt(variance) };
}
