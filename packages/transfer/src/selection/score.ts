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

/**
 * The weighted mean of rows' losses, with the delta method's standard error. Equal weights give the usual s / √n. Rows
 * with the same id in `groups` err together, and count as one.
 */
export function meanScore(losses: ArrayLike<number>, weights?: ArrayLike<number>, groups?: ArrayLike<number>): Score {
  const shares = Float64Array.from(losses, (_, row) => weights?.[row] ?? 1);
  const total = shares.reduce((sum, weight) => sum + weight, 0);
  const loss = shares.reduce((sum, weight, row) => sum + (weight / total) * losses[row]!, 0);
  const units = new Map<number, { share: number; excess: number }>();
  shares.forEach((weight, row) => {
    const id = groups?.[row] ?? row;
    const unit = units.get(id) ?? units.set(id, { share: 0, excess: 0 }).get(id)!;
    unit.share += weight / total;
    unit.excess += (weight / total) * (losses[row]! - loss);
  });
  const sumOfSquares = (field: "share" | "excess"): number =>
    [...units.values()].reduce((sum, unit) => sum + unit[field] ** 2, 0);
  const concentration = sumOfSquares("share");
  if (!(concentration < 1))
    throw new InputError("BAD_WEIGHTS", "Fewer than 2 held-out rows have any weight. Give more rows a weight above 0.");
  return { loss, standardError: Math.sqrt(sumOfSquares("excess") / (1 - concentration)) };
}
