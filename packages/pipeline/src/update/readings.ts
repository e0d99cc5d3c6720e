// The scale on which a correction is added: the label's own, its logarithm under a link, or the log-odds. Near a guess at
// the change, each label is a noisy reading of it. So one linear model serves every family, as in Laplace's approximation.
import type { Matrix } from "@shiftwise/core";
import type { Fitted } from "@shiftwise/model/parts";
import type { Outcome } from "../tasks/task.js";

/** `[outputs][rows]`. An amount has one output, as have two classes. */
export type ByOutput = readonly Float64Array[];

/** What some labels say of one output's change at their rows. */
export interface Readings {
  readonly values: Float64Array;
  readonly variances: Float64Array;
}

/** Labelled rows, as a model sees them. */
export interface Observed {
  /** Near these `changes`. An amount's error counts up to `most`, so that one odd label decides little. */
  near(changes: ByOutput, most?: (variance: number, row: number) => number): Readings[];
  /** A change to start from. */
  readonly guess: number;
}

export interface ChangeScale {
  readonly outputs: number;
  /** Whether a change multiplies the mean. */
  readonly isFactor: boolean;
  /** Whether the labels have a noise of their own, whose size may have changed too. */
  readonly hasNoise: boolean;
  readonly isSkewed?: boolean;
  /** A large change. */
  readonly unit: number;
  /** How many of those the model itself expects. */
  readonly expected: number;
  /** A change of 1, as the predictor's location has it, and on the family's own scale. */
  readonly toLocation: number;
  readonly toDrift: number;
  /** A model's predictions, on this scale. */
  scoresOf(fitted: Fitted, x: Matrix): ByOutput;
  /** The typical one of an output's scores. A change in gain leaves it as it is. */
  readonly centreOf: (scores: Float64Array) => number;
  observe(outcome: Outcome): Observed;
  changed(outcome: Outcome, changes: ByOutput): Outcome;
}

export const TINY = 1e-30;

/** A full Newton step may overshoot, so it is shortened. Its variance shrinks alike, which keeps the label's pull as it is. */
export function withSteps(
  changes: Float64Array,
  errors: Float64Array,
  variances: Float64Array,
  shorten = (error: number): number => error,
): Readings {
  return {
    values: errors.map((error, row) => changes[row]! + shorten(error)),
    variances: errors.map((error, row) => variances[row]! * (shorten(error) / error || 1)),
  };
}
