// What `monitor` makes of predictions and labels. Amounts and classes each have their own way.
import type { Predicted } from "../families/family.js";
import type { ExpectedScore } from "./results.js";

/** One way in which labels may contradict the model. */
export interface Check {
  /** In words, for an alert. */
  readonly symptom: string;
  /** Whether it is of the mean error. */
  readonly isOfLevel?: boolean;
  /** The most that one row can add to the excess. */
  readonly step: number;
  /** How many checks of this kind are made at once. */
  readonly kin: number;
}

/** A row's error in one output, how much of that a trifle or the model's own doubt allows, and its variance if the model holds. */
export type Residual = Readonly<Record<"error" | "allowed" | "variance", number>>;

export interface ErrorWatch<Output extends Predicted = Predicted> {
  readonly checks: readonly Check[];
  /** The prediction's scale: the label's standard deviation, or the like for chances. */
  readonly unit: number;
  /** Values whose means over a period's rows give `expected`. In `ifReal`, no far value is taken for a mistake. */
  forecast(predicted: Output, row: number, ifReal: Output): number[];
  /** For a period of so many `rows`. The band is for a score on those that are `scored`. */
  expected(means: ArrayLike<number>, rows: number, scored: number): ExpectedScore;
  isCovered(predicted: Output, row: number, label: number): boolean;
  /** The row's squared error or hit, and then each output's error. */
  errors(predicted: Output, row: number, label: number): number[];
  /** From the means of those. */
  scores(means: ArrayLike<number>): { actual: number; bias: number; biasedClass?: string };
  /** For each check in turn: the row's excess over what is allowed, and the variance of that if the model holds. */
  excesses(predicted: Output, row: number, label: number): number[];
  /** So many `outputs`, with errors of up to `mostResidual`. */
  residuals(predicted: Output, row: number, label: number): Residual[];
  readonly outputs: number;
  readonly mostResidual: number;
}

/** Half the width of a band, in standard errors. */
export const BAND = 1.645;
/** The nats of evidence at which a check fails. By chance it does so about once in 2,000 periods. */
const NATS = 5.5;

/**
 * By Bernstein's inequality, which holds for few rows and skewed errors too. `stale` is the variance that the model's own
 * held-out rows add, as a share of the rest.
 */
export function fails({ step, kin }: Omit<Check, "symptom">, excess: number, variance: number, stale: number): boolean {
  const nats = NATS + Math.log(kin);
  return excess > Math.sqrt(2 * nats * variance * (1 + stale)) + (step * nats) / 3;
}
