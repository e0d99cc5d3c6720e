import { mean, rootMeanSquare } from "@shiftwise/core/statistics";
import type { Outcome } from "../tasks/task.js";

/** Each row's negative log-density, less a constant, with the noise multiplied by `scale`. */
export function logLosses(outcome: Outcome, scale = bestNoiseScale(outcome)): Float64Array {
  const { y, scores, epistemic, aleatoric } = outcome;
  return y.map((label, row) => {
    const variance = epistemic[row]! ** 2 + (scale * aleatoric[row]!) ** 2;
    return 0.5 * (Math.log(variance) + (label - scores.data[row]!) ** 2 / variance);
  });
}

/** The factor on the noise, from 1/16 to 64, under which held-out labels are likeliest. */
export function bestNoiseScale(heldOut: Outcome): number {
  const scales = Array.from({ length: 161 }, (_, at) => 2 ** (at / 16 - 4));
  const losses = scales.map((scale) => mean(logLosses(heldOut, scale)));
  return scales[losses.indexOf(Math.min(...losses))]!;
}

/**
 * The factor on the final model's noise. What it learned is off both ways: it takes in the spread of the weights, and
 * it misses overfitting. So it gets the level that held-out rows showed.
 */
export function finalNoiseScale({ aleatoric }: Outcome, heldOut: Outcome): number {
  return (bestNoiseScale(heldOut) * rootMeanSquare(heldOut.aleatoric)) / rootMeanSquare(aleatoric);
}
