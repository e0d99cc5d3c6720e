import type { Matrix } from "@shiftwise/core";
import type { BoundRule } from "../rules/rule.js";
import type { Familiarity } from "./familiarity.js";

/** What held-out rows said about the model's doubt. */
export interface Calibration {
  /** Multiplies the noise that a regression learned. */
  readonly noiseScale: number;
  /** Multiplies the noise once more in an interval, for errors that are not normal. */
  readonly stretch: number;
  /** The error that the shift adds, as a standard deviation in the label's units. */
  readonly drift: number;
  /** The least error of an amount whose row has a blank, by the feature that flags it. */
  readonly blanks: readonly { readonly flag: number; readonly sd: number }[];
  /** The class shares that a row far from the data falls back on. Without them, all classes are alike. */
  readonly baseRates?: readonly number[];
  /** For each coverage of 0, 0.005, … 1: the least probability that puts a class in the set. */
  readonly thresholds?: readonly number[];
}

export const UNCALIBRATED: Calibration = { noiseScale: 1, stretch: 1, drift: 0, blanks: [] };

/** What turns draws into intervals or sets. */
export interface Doubt {
  readonly rules: readonly BoundRule[];
  readonly calibration: Calibration;
  readonly familiarity: Familiarity;
}

/** For each row. Blanks tend to come together, and each column's error holds the others', so the largest counts. */
export function errorOfBlanks({ blanks }: Calibration, { rows, cols, data }: Matrix): Float64Array {
  return new Float64Array(rows).map((_, row) =>
    blanks.reduce((most, { flag, sd }) => Math.max(most, data[row * cols + flag]! * sd), 0),
  );
}
