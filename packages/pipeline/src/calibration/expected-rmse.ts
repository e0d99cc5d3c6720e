import { mean, rootMeanSquare } from "@shiftwise/core/statistics";
import { type Amounts, type Calibration, errorOfBlanks, WEIGHT } from "@shiftwise/model/parts";
import { methodNamed } from "../methods/registry.js";
import { shapedOf } from "../scoring/noise.js";
import { effectiveUnits, lossOf, pool } from "../scoring/outcomes.js";
import { errorsOf } from "../tasks/amounts.js";
import type { Outcome } from "../tasks/task.js";
import { UNMEASURED } from "./drift.js";
import { type Evidence, type Expected, NOMINAL, targetRows } from "./evidence.js";
import type { Drift } from "./few-rows.js";

/** The target as the model sees it before any drift. Each list has one value for each row. */
export interface Forecast {
  /** With no value taken for a mistake. Its `epistemic` holds `remote`. */
  readonly predicted: Amounts;
  /** The label's change for one unit of the family's own scale, on which the next two are. */
  readonly units: Float64Array;
  /** The error of distance. */
  readonly remote: Float64Array;
  /** The error if the values far outside the training range are mistakes. */
  readonly ifMistaken: Float64Array;
}

/** The most standard error of the log of an RMSE. It is reached where one row makes up the score. */
const MOST_ERROR = 0.8;
/** The final model has seen all the labelled target, and so may have as little as this share of its folds' error. */
const SEEN_ALL = 0.92;
/** How many labelled rows an updated model's own estimate is worth. */
const MODELLED_ROWS = 15;

/** The variance of the weighted squared errors, over their squared mean. It is 2 for normal errors. */
function variationOf(outcome: Outcome): number {
  const squares = errorsOf(outcome).map((error, row) => (outcome.rowWeights?.[row] ?? 1) * error ** 2);
  return (rootMeanSquare(squares) / mean(squares)) ** 2 - 1 || 0;
}

/** The mean square of the noise that the target's rows should have. */
function noiseAtTarget(
  { plan, trained, target }: Evidence,
  { predicted }: Forecast,
  { noiseScale }: Calibration,
): number {
  const heldOut = pool(plan.random);
  const { onSample, onReserved } = trained;
  const weights = target!.columns[WEIGHT];
  const own = rootMeanSquare(predicted.aleatoric, weights) ** 2;
  const shaped = shapedOf(heldOut);
  if (!shaped && !onReserved && (weights || !onSample.rowWeights)) return own;
  // Such a noise is scaled for its likelihood, which says little of its mean square. It only says how the target's compares.
  const shown = Math.max(lossOf([heldOut]) ** 2 - rootMeanSquare(heldOut.epistemic) ** 2 || 0, lossOf([onSample]) ** 2);
  if (!shaped) return shown;
  const noises = onSample.aleatoric.map((noise) => noiseScale * noise);
  return (shown * own) / rootMeanSquare(shaped.sd(onSample.scores.data, noises), weights && onSample.rowWeights) ** 2;
}

export function expectedRmse(
  evidence: Evidence,
  forecast: Forecast,
  calibration: Calibration,
  onScale: Drift,
): Expected {
  const { problem, plan, trained, target } = evidence;
  const { predicted, units, remote } = forecast;
  const unit = rootMeanSquare(units, target!.columns[WEIGHT]);
  const drift = { likely: unit * onScale.likely, high: unit * onScale.high };
  const ifMistaken = forecast.ifMistaken.map((error, row) => error * units[row]!);
  // The held-out rows' errors hold those of their blanks.
  const [here, there] = [trained.sample.x, target!.x].map((x) => rootMeanSquare(errorOfBlanks(calibration, x)) ** 2);
  const noise = Math.sqrt(noiseAtTarget(evidence, forecast, calibration) + unit ** 2 * Math.max(0, there! - here!));
  // The drift stands for the error of distance too, as far as it reaches.
  const beyondDrift = predicted.epistemic.map(
    (sd, row) => sd ** 2 - (units[row]! * Math.min(onScale.covering, remote[row]!)) ** 2,
  );
  const own = Math.sqrt(Math.max(0, mean(beyondDrift, target!.columns[WEIGHT])));
  // The noise was measured on some rows, and the score will be on others. Both vary more if the errors have heavy tails.
  const measured = plan.random.length > 0 ? pool(plan.random) : (plan.onTarget ?? trained.onSample);
  // Rare large errors may be missing from the held-out rows, so the training rows are asked too.
  const variation = Math.max(2, variationOf(measured), variationOf(trained.onSample));
  const error =
    Math.sqrt(variation * (1 / Math.max(1, effectiveUnits(measured)) + 1 / targetRows(target!, trained.onSample))) / 2;
  const chance = Math.exp(NOMINAL.halfWidth * Math.min(MOST_ERROR, error));
  // A new domain or time may be as easy or as hard as any that was held out.
  const ofDomains =
    ["domains", "forward"].includes(plan.folds.kind) && !plan.onTarget
      ? plan.shifted.map((each) => lossOf([each]))
      : [];
  const high =
    chance *
    Math.max(...ofDomains, Math.hypot(noise, UNMEASURED * own, Math.max(drift.high, rootMeanSquare(ifMistaken))));
  // The target may have gross labels too.
  const { y } = problem.encoded.data.source;
  const centre = mean(y);
  const gross = problem.tables.leftOut.reduce((sum, label) => sum + (label - centre) ** 2 / y.length, 0);
  const modelled = Math.hypot(noise, own, drift.likely);
  // The target's noise may be less than the source's.
  const low = Math.min(noise, ...ofDomains, plan.onTarget ? SEEN_ALL * lossOf([plan.onTarget]) : noise) / chance;
  const value = methodNamed(plan.method).updates ? withMeasured(modelled, plan.onTarget!) : modelled;
  return { metric: "rmse", value, low, high: Math.max(chance * value, Math.hypot(high, Math.sqrt(2 * gross))) };
}

/** An update leaves the model's own doubt as it was, so the RMSE that the labelled rows show takes over as they grow. */
function withMeasured(modelled: number, heldOut: Outcome): number {
  // Among mostly zeros, only the other rows show the size of the errors.
  const rows = effectiveUnits(heldOut) * (1 - ((heldOut.family?.zeros as number | undefined) ?? 0));
  return Math.sqrt(mean([modelled ** 2, lossOf([heldOut]) ** 2], [MODELLED_ROWS, rows]));
}
