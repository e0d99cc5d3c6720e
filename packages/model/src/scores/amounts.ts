import { mean } from "@shiftwise/core/statistics";
import type { Amounts } from "../doubt/intervals.js";
import type { Scored } from "./scored.js";

interface Errors {
  readonly rmse: number;
  readonly mae: number;
  /** The mean of prediction − label. */
  readonly bias: number;
  readonly coverage: number;
  readonly meanWidth: number;
  /** The width, plus 2 / (1 − coverage) times the distance of any miss (Gneiting and Raftery, 2007). */
  readonly intervalScore: number;
}

export interface AmountScores extends Errors {
  readonly task: "regression";
  /** The constant's RMSE. */
  readonly baseline: number;
  /** The scores of these labels' own mean and quantiles, each times any exposure. */
  readonly constant: Errors;
}

type Forecast = Readonly<Record<"prediction" | "lower" | "upper", (row: number) => number>>;

function errorsOf({ prediction, lower, upper }: Forecast, { y, rows, weights, coverage }: Scored): Errors {
  const over = (value: (label: number, row: number) => number): number =>
    mean(
      rows.map((row) => value(y[row]!, row)),
      rows.map((row) => weights[row]!),
    );
  const missed = (label: number, row: number): number => Math.max(0, lower(row) - label, label - upper(row));
  const meanWidth = over((_, row) => upper(row) - lower(row));
  return {
    rmse: Math.sqrt(over((label, row) => (prediction(row) - label) ** 2)),
    mae: over((label, row) => Math.abs(prediction(row) - label)),
    bias: over((label, row) => prediction(row) - label),
    coverage: over((label, row) => Number(missed(label, row) === 0)),
    meanWidth,
    intervalScore: meanWidth + (2 / (1 - coverage)) * over(missed),
  };
}

function constantFor({ y, rows, weights, coverage, exposure = y.map(() => 1) }: Scored): Forecast {
  const rate = (row: number): number => y[row]! / exposure[row]!;
  const sorted = rows.toSorted((first, second) => rate(first) - rate(second));
  const sum = (values: Float64Array): number => rows.reduce((total, row) => total + weights[row]! * values[row]!, 0);
  const exposed = (value: number) => (row: number) => value * exposure[row]!;
  function quantile(level: number): (row: number) => number {
    let left = level * rows.reduce((total, row) => total + weights[row]!, 0);
    return exposed(rate(sorted.find((row) => (left -= weights[row]!) <= 0) ?? sorted.at(-1)!));
  }
  return {
    prediction: exposed(sum(y) / sum(exposure)),
    lower: quantile((1 - coverage) / 2),
    upper: quantile((1 + coverage) / 2),
  };
}

export function scoreAmounts({ task, prediction, lower, upper }: Amounts, scored: Scored): AmountScores {
  const at = (values: Float64Array) => (row: number) => values[row]!;
  const own = { prediction: at(prediction), lower: at(lower), upper: at(upper) };
  const constant = { ...errorsOf(constantFor(scored), scored), bias: 0 };
  return { task, ...errorsOf(own, scored), baseline: constant.rmse, constant };
}
