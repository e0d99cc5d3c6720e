import type { RegressionPrediction } from "@shiftwise/nn";

/** A regression's predictions beside the labels of the same rows. */
export interface Outcomes extends RegressionPrediction {
  readonly y: Float64Array;
}

const average = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0) / values.length;
export const rootMeanSquare = (values: Float64Array): number => Math.sqrt(average(values.map((value) => value ** 2)));

/** Each row's negative log-density, less a constant, with the noise multiplied by `scale`. */
export function logLosses({ y, mean, epistemic, aleatoric }: Outcomes, scale: number): Float64Array {
  return y.map((label, row) => {
    const sd = Math.hypot(epistemic[row]!, scale * aleatoric[row]!);
    return Math.log(sd) + 0.5 * ((label - mean[row]!) / sd) ** 2;
  });
}

/** The factor on the noise, from 1/16 to 64, under which held-out labels are likeliest. */
export function bestNoiseScale(heldOut: Outcomes): number {
  const scales = Array.from({ length: 161 }, (_, at) => 2 ** (at / 16 - 4));
  const losses = scales.map((scale) => average(logLosses(heldOut, scale)));
  return scales[losses.indexOf(Math.min(...losses))]!;
}

/**
 * The factor on the final model's noise. What it learned is off both ways: it takes in the spread of the weights, and
 * it misses overfitting. So it gets the level that held-out rows showed, but no less than its own errors on `trained`.
 */
export function finalNoiseScale(trained: Outcomes, heldOut?: Outcomes): number {
  const { y, mean, aleatoric } = trained;
  if (!heldOut) return 1;
  const ownErrors = rootMeanSquare(y.map((label, row) => (label - mean[row]!) / aleatoric[row]!));
  return Math.max(ownErrors, (bestNoiseScale(heldOut) * rootMeanSquare(heldOut.aleatoric)) / rootMeanSquare(aleatoric));
}
