import { rowOf } from "@shiftwise/core";
import { type Table, textColumn } from "@shiftwise/datasets";
import type { FittedTable, Predictions } from "@shiftwise/pipeline";
import { mean } from "../statistics.js";

export interface TaskScore {
  readonly method: string;
  /** Log loss or RMSE. */
  readonly loss: number;
  readonly coverage: number;
  /** Our mean width or set size, over that of the one radius or threshold that covers 90% in hindsight. */
  readonly widthRatio: number;
  /** Accuracy or RMSE, as it was and as `fit` expected it. */
  readonly actual: number;
  readonly expected?: number;
  readonly withinRange?: boolean;
}

const COVERAGE = 0.9;
/** As for the baselines. */
const LEAST_PROBABILITY = 1e-6;

const hindsight = (scores: readonly number[]): number =>
  scores.toSorted((a, b) => a - b)[Math.ceil(COVERAGE * scores.length) - 1]!;

function measure(
  predicted: Predictions,
  cells: readonly string[],
): Pick<TaskScore, "loss" | "coverage" | "widthRatio" | "actual"> {
  if (predicted.task === "regression") {
    const { prediction, lower, upper } = predicted;
    const errors = cells.map((label, row) => Math.abs(Number(label) - prediction[row]!));
    const loss = Math.sqrt(mean(errors.map((error) => error ** 2)));
    return {
      loss,
      actual: loss,
      coverage: mean(cells.map((label, row) => Number(lower[row]! <= Number(label) && Number(label) <= upper[row]!))),
      widthRatio: mean(cells.map((_, row) => upper[row]! - lower[row]!)) / (2 * hindsight(errors)),
    };
  }
  const { classes, probabilities, prediction, set } = predicted;
  // A table may spell one class both as 1 and as 1.0.
  const labels = cells.map((cell) => classes.find((name) => Number(name) === Number(cell)) ?? cell);
  const chances = labels.map((label, row) => rowOf(probabilities, row)[classes.indexOf(label)] ?? 0);
  const threshold = -hindsight(chances.map((chance) => -chance));
  return {
    loss: mean(chances.map((chance) => -Math.log(Math.max(LEAST_PROBABILITY, chance)))),
    actual: mean(labels.map((label, row) => Number(prediction[row] === label))),
    coverage: mean(labels.map((label, row) => Number(set[row]!.includes(label)))),
    widthRatio: set.flat().length / probabilities.data.filter((chance) => chance >= threshold).length,
  };
}

export async function scoreTask({ model, report }: FittedTable, truth: Table): Promise<TaskScore> {
  const scores = measure(await model.predict(truth, { coverage: COVERAGE }), textColumn(truth, model.label));
  const { method, expected } = report;
  const withinRange = expected && expected.low <= scores.actual && scores.actual <= expected.high;
  return { method, ...scores, expected: expected?.value, withinRange };
}
