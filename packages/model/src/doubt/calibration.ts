import type { Matrix } from "@shiftwise/core";
import type { Gap } from "@shiftwise/table";
import type { BoundRule } from "../rules/rule.js";
import type { Familiarity } from "./familiarity.js";

/** What held-out rows said about the model's doubt. */
export interface Calibration {
  /** Multiplies the noise that a regression learned. */
  readonly noiseScale: number;
  /** Multiplies the noise once more in an interval, for errors that are not normal. */
  readonly stretch: number;
  /** The same below the median, if it differs. */
  readonly lowerStretch?: number;
  /** How the noise also grows with the prediction. */
  readonly tilt?: Tilt;
  /** The error that the shift adds, as a standard deviation on the family's own scale. */
  readonly drift: number;
  /** The error that time adds. */
  readonly ageing?: Ageing;
  /** The least error of an amount whose row has a blank, by the feature that flags it. */
  readonly blanks: readonly { readonly flag: number; readonly sd: number }[];
  /** The same for a level or a text that training did not have, by its column's first effect. */
  readonly newLevels?: readonly { readonly feature: number; readonly sd: number }[];
  /** Whether all labels were whole numbers, so that quantiles are too. */
  readonly isWhole?: boolean;
  /** If no label was negative: whether they came near 0, which is then a floor for the prediction as well. */
  readonly floor?: "reached" | "far";
  /** The class shares that a row far from the data falls back on. Without them, all classes are alike. */
  readonly baseRates?: readonly number[];
  /** For each coverage of 0, 0.005, … 1: the least probability that puts a class in the set. */
  readonly thresholds?: readonly number[];
  /** For each class, those under which its own rows are covered. */
  readonly classThresholds?: readonly (readonly number[])[];
}

/**
 * A row past the model's last label gets the variance `first + rate × its age`, as in a random walk. For classes, that is the
 * odds that the model no longer holds.
 */
export type Ageing = Readonly<Record<"first" | "rate", number>>;

export const varianceAt = (ageing: Ageing | undefined, age = 0): number =>
  ageing && age > 0 ? ageing.first + ageing.rate * age : 0;

/** A factor of exp(slope × (prediction − centre)), on the family's own scale. It is flat outside `low` to `high`. */
export type Tilt = Readonly<Record<"slope" | "centre" | "low" | "high", number>>;

export const tiltAt = (tilt: Tilt | undefined, value: number): number =>
  tilt ? Math.exp(tilt.slope * (Math.min(tilt.high, Math.max(tilt.low, value)) - tilt.centre)) : 1;

/** What a prediction should give. */
export interface Wanted {
  /** The share of rows whose interval or set should hold the true label. @default 0.9 */
  readonly coverage?: number;
  /** For amounts: the levels of further quantiles, each between 0 and 1. */
  readonly quantiles?: readonly number[];
  /** For classes: whether sets cover each class's rows, or are smaller and cover only all rows together. @default "class" */
  readonly sets?: "class" | "marginal";
}

export const UNCALIBRATED: Calibration = { noiseScale: 1, stretch: 1, drift: 0, blanks: [] };

/** What turns draws into intervals or sets. */
export interface Doubt {
  readonly rules: readonly BoundRule[];
  readonly calibration: Calibration;
  readonly familiarity: Familiarity;
}

/** For each row. Blanks tend to come together, and each column's error holds the others', so the largest counts. */
export function errorOfBlanks(
  { blanks, newLevels }: Calibration,
  { rows, cols, data }: Matrix,
  gaps: readonly Gap[] = [],
): Float64Array {
  const errors = new Float64Array(rows).map((_, row) =>
    blanks.reduce((most, { flag, sd }) => Math.max(most, data[row * cols + flag]! * sd), 0),
  );
  for (const gap of gaps) {
    const sd = newLevels?.find(({ feature }) => feature === gap.features[0])?.sd ?? 0;
    for (const row of gap.rows) errors[row] = Math.max(errors[row]!, sd);
  }
  return errors;
}
