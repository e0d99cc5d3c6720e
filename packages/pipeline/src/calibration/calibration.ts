import type { Warning } from "@shiftwise/core";
import { z } from "zod";

export const calibrationSchema = z.object({
  /** Multiplies the noise that a regression learned. */
  noiseScale: z.number().positive(),
  /** Multiplies the noise once more in an interval, for errors that are not normal. */
  stretch: z.number().positive(),
  /** The error that the shift adds, as a standard deviation in the label's units. */
  drift: z.number().nonnegative(),
  /** The least error of an amount whose row has a blank, by the feature that flags it. */
  blanks: z.array(z.object({ flag: z.int().nonnegative(), sd: z.number().nonnegative() })),
  /** The class shares that a row far from the data falls back on. Without them, all classes are alike. */
  baseRates: z.array(z.number().positive()).optional(),
  /** For each coverage of 0, 0.005, … 1: the least probability that puts a class in the set. */
  thresholds: z.array(z.number().nonnegative()).optional(),
});

/** What held-out rows said about the model's doubt. */
export type Calibration = z.infer<typeof calibrationSchema>;

export const UNCALIBRATED: Calibration = { noiseScale: 1, stretch: 1, drift: 0, blanks: [] };

/** The model's likely score on the target. */
export interface Expected {
  readonly metric: "accuracy" | "rmse";
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** The coverage at which intervals are calibrated, and a normal's half-width there. */
export const NOMINAL = { coverage: 0.9, halfWidth: 1.645 };
/** With fewer rows than this, the coverage of a calibrated 90% interval is itself uncertain by over 0.04. */
export const LEAST_CALIBRATION_ROWS = 50;

export function fewCalibrationRows(rows: number, kind: string): Warning[] {
  const message =
    `${rows > 0 ? `Only ${Math.round(rows)}` : "No"} ${kind} could calibrate the doubt, so intervals and sets lean on the model's own ` +
    `estimate and may cover less than they should. ${LEAST_CALIBRATION_ROWS} or more would settle it.`;
  return rows < LEAST_CALIBRATION_ROWS ? [{ code: "FEW_CALIBRATION_ROWS", message }] : [];
}
