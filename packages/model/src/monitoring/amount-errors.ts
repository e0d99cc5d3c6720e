import { mean, moments } from "@shiftwise/core/statistics";
import type { Amounts } from "../doubt/intervals.js";
import { BAND, type ErrorWatch } from "./error-watch.js";
import type { ErrorMemory } from "./memory.js";

/** In standard deviations. An error counts up to here, so that one odd label raises no alert. */
const CLIP = 3.5;
/** Trifles: a bias in standard deviations, and a factor on the squared errors. */
const TRIFLE = { bias: 0.2, spread: 1.1 };
/** The error that rows have in common may be this many times the model's own doubt. */
const COMMON = 1.4;
/** The most standard error of the log of an RMSE. */
const MOST_ERROR = 0.8;
/** That of normal errors. */
const NORMAL = { rows: 200, scale: 1, bias: 0, spread: 1, variance: 2, variation: 2 };

const clipped = (z: number): number => Math.max(-CLIP, Math.min(CLIP, z));

/** From held-out errors, each in units of its own standard deviation. `scale` takes the model's variances to their mean square. */
export function amountErrorMemory(errors: Float64Array, rows: number, scale: number): ErrorMemory {
  const [all, kept] = [moments(errors.map((z) => z ** 2)), moments(errors.map((z) => clipped(z) ** 2))];
  // Few rows seldom show how heavy the tails are.
  const [variance, variation] = [
    Math.max(kept.sd ** 2, 2 * kept.mean ** 2),
    Math.max(2, (all.sd / all.mean) ** 2 || 0),
  ];
  return { rows, scale, bias: mean(errors.map(clipped)), spread: kept.mean, variance, variation };
}

/** `unit` is the training labels' standard deviation. */
export function watchAmounts(memory: ErrorMemory | undefined, unit: number): ErrorWatch<Amounts> {
  const { rows: heldOut, scale, bias, spread, variance, variation } = { ...NORMAL, ...memory };
  return {
    unit,
    checks: [
      { symptom: "the predictions are too low", step: CLIP, kin: 1 },
      { symptom: "the predictions are too high", step: CLIP, kin: 1 },
      { symptom: "the errors are larger than expected", step: CLIP ** 2 - 1, kin: 1 },
    ],
    forecast({ aleatoric, epistemic }, row) {
      const [noise, doubt] = [scale * aleatoric[row]! ** 2, scale * epistemic[row]! ** 2];
      return [noise, doubt, (noise + doubt) ** 2];
    },
    expected(means, rows) {
      const [noise, doubt, squares] = Array.from(means) as [number, number, number];
      // A few rows with a large noise make up the score, which then varies more.
      const uneven = squares / (noise + doubt) ** 2 || 1;
      const chance = Math.exp(BAND * Math.min(MOST_ERROR, Math.sqrt(variation * (uneven / rows + 1 / heldOut)) / 2));
      const [low, high] = [Math.sqrt(noise) / chance, Math.sqrt(noise + COMMON ** 2 * doubt) * chance];
      return { metric: "rmse", value: Math.sqrt(noise + doubt), low, high };
    },
    isCovered: ({ lower, upper }, row, label) => lower[row]! <= label && label <= upper[row]!,
    errors: ({ prediction }, row, label) => [(prediction[row]! - label) ** 2, prediction[row]! - label],
    scores: (means) => ({ actual: Math.sqrt(means[0]!), bias: means[1]! }),
    excesses({ prediction, aleatoric, epistemic }, row, label) {
      const sd = Math.hypot(aleatoric[row]!, epistemic[row]!) || Number.MIN_VALUE;
      const [z, doubt] = [clipped((label - prediction[row]!) / (Math.sqrt(scale) * sd)), (epistemic[row]! / sd) ** 2];
      const [allowed, usual] = [Math.max(TRIFLE.bias, COMMON * Math.sqrt(doubt)), Math.max(spread, doubt)];
      const square = TRIFLE.spread * spread * (1 - doubt) + COMMON ** 2 * doubt;
      return [z - bias - allowed, usual, bias - z - allowed, usual, z ** 2 - square, Math.max(variance, 2 * doubt)];
    },
  };
}
