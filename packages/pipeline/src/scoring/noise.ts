import { mean, rootMeanSquare } from "@shiftwise/core/statistics";
import { type Distribution, distributionFor } from "@shiftwise/model/parts";
import type { Outcome } from "../tasks/task.js";
import { lowestOf } from "./lowest.js";

/** The outcome's distribution, unless that is a normal. */
export function shapedOf({ family }: Outcome): Distribution | undefined {
  const distribution = family && distributionFor(family);
  return distribution?.shape.interval ? undefined : distribution;
}

/** Each row's negative log-density, less a constant, with the noise multiplied by `scale`. */
export function logLosses(outcome: Outcome, scale = bestNoiseScale(outcome)): Float64Array {
  const { y, scores, epistemic, aleatoric } = outcome;
  const shaped = shapedOf(outcome);
  // Only a normal can add the model's own doubt in closed form. The noise of another family takes it in.
  if (shaped)
    return shaped.negLogDensity(
      y,
      scores.data,
      aleatoric.map((noise) => scale * noise),
    );
  return y.map((label, row) => {
    const variance = epistemic[row]! ** 2 + (scale * aleatoric[row]!) ** 2;
    return 0.5 * (Math.log(variance) + (label - scores.data[row]!) ** 2 / variance);
  });
}

/** The factor on the noise under which held-out labels are likeliest. A normal's is from 1/16 to 64. */
export function bestNoiseScale(heldOut: Outcome): number {
  const lossAt = (scale: number): number => mean(logLosses(heldOut, scale), heldOut.rowWeights);
  if (shapedOf(heldOut)) return Math.exp(lowestOf((log) => lossAt(Math.exp(log)), -8, 6));
  const scales = Array.from({ length: 161 }, (_, at) => 2 ** (at / 16 - 4));
  const losses = scales.map(lossAt);
  return scales[losses.indexOf(Math.min(...losses))]!;
}

/**
 * The factor on the final model's noise. What it learned is off both ways: it takes in the spread of the weights, and
 * it misses overfitting. So it gets the level that held-out rows showed.
 */
export function finalNoiseScale({ aleatoric }: Outcome, heldOut: Outcome): number {
  return (bestNoiseScale(heldOut) * rootMeanSquare(heldOut.aleatoric)) / rootMeanSquare(aleatoric);
}
