import type { Plan } from "../methods/plan.js";
import type { Amounts } from "../prediction/amounts.js";
import { effectiveRows, mean, type Moments, quantile, rootMeanSquare } from "../statistics.js";
import { bestNoiseScale } from "../training/noise.js";
import { type Outcome, pool } from "../training/outcomes.js";
import { type Calibration, type Expected, LEAST_CALIBRATION_ROWS, NOMINAL } from "./calibration.js";

const STRETCH = { least: 0.7, most: 2 };
/** A stand-in's error is carried no more than this many times as far. */
const FURTHEST = 2;

export interface Shift {
  /** The share of the target that the source does not cover. */
  readonly uncovered: number;
  /** Of the source's labels. */
  readonly labels: Moments;
  /** The mean prediction for the target. */
  readonly predicted?: number;
}

/** The conformal level for this many rows. */
const levelFor = ({ weights }: Outcome): number => Math.min(1, NOMINAL.coverage * (1 + 1 / effectiveRows(weights)));
const errorsOf = ({ y, scores }: Outcome): Float64Array => y.map((label, row) => Math.abs(label - scores.data[row]!));

/** `drift` is what intervals allow for, and `likelyDrift` the best guess. `onTarget` has the final model's noise. */
export function calibrateAmounts(
  { random, shifted, onTarget, folds }: Plan,
  { uncovered, labels, predicted = labels.mean }: Shift,
): Pick<Calibration, "stretch" | "drift"> & { readonly likelyDrift: number } {
  const familiar = pool(random);
  const noiseScale = familiar.y.length > 0 ? bestNoiseScale(familiar) : 1;
  const spreadsOf = ({ epistemic, aleatoric }: Outcome, scale = noiseScale): Float64Array =>
    epistemic.map((own, row) => Math.hypot(own, scale * aleatoric[row]!));
  const spreads = spreadsOf(familiar);
  const needed = errorsOf(familiar).map((error, row) => error / (NOMINAL.halfWidth * spreads[row]!));
  const stretch =
    effectiveRows(familiar.weights) < LEAST_CALIBRATION_ROWS
      ? 1
      : Math.max(STRETCH.least, Math.min(STRETCH.most, quantile(needed, levelFor(familiar), familiar.weights)));

  /** The least drift under which the rows are covered, and the one that accounts for their squared errors. */
  function driftOn(outcome: Outcome, scale = noiseScale): { covering: number; likely: number } {
    const [errors, own] = [errorsOf(outcome), spreadsOf(outcome, scale)];
    const unexplained = (error: number): number =>
      Math.sqrt(Math.max(0, error ** 2 - rootMeanSquare(own, outcome.weights) ** 2));
    const error = rootMeanSquare(errors, outcome.weights);
    const rows = effectiveRows(outcome.weights);
    // A quantile of a few rows is too rough, so their RMSE is raised by about one standard error.
    if (rows < LEAST_CALIBRATION_ROWS)
      return { covering: unexplained(error * (1 + 1 / Math.sqrt(rows))), likely: unexplained(error) };
    const lacking = errors.map((each, row) => (each / NOMINAL.halfWidth) ** 2 - (stretch * own[row]!) ** 2);
    return {
      covering: Math.sqrt(Math.max(0, quantile(lacking, levelFor(outcome), outcome.weights))),
      likely: unexplained(error),
    };
  }

  if (onTarget) {
    const { covering, likely } = driftOn(onTarget, 1);
    return { stretch, drift: covering, likelyDrift: likely };
  }
  const drifts = shifted.map((outcome) => driftOn(outcome));
  if (folds.kind === "domains") {
    const worst = Math.max(...drifts.map(({ covering }) => covering));
    return { stretch, drift: worst, likelyDrift: Math.sqrt(mean(drifts.map(({ likely }) => likely ** 2))) };
  }
  const noise = familiar.y.length > 0 ? rootMeanSquare(errorsOf(familiar)) : labels.sd;
  const onStandIn = drifts[0]?.covering ?? 0;
  const standInMove = shifted[0] ? Math.abs(mean(shifted[0].scores.data) - labels.mean) : 0;
  const drift = Math.max(
    // The stand-in's error, carried as far as the inputs move, or as far as the predictions do.
    onStandIn * Math.min(FURTHEST, folds.further),
    (onStandIn && Math.min(1, onStandIn / standInMove)) * Math.abs(predicted - labels.mean),
    // Where there are no source rows, the error lies somewhere between the noise and the labels' whole spread.
    uncovered * Math.sqrt(noise * labels.sd),
  );
  return { stretch, drift, likelyDrift: 0.8 * drift };
}

/** `predicted` is for the target, and its `epistemic` holds `drift`. */
export function expectedRmse(
  predicted: Amounts,
  { drift, likelyDrift }: { drift: number; likelyDrift: number },
  rows: number,
): Expected {
  const noise = rootMeanSquare(predicted.aleatoric);
  const own = Math.sqrt(Math.max(0, rootMeanSquare(predicted.epistemic) ** 2 - drift ** 2));
  // The noise was measured on some rows, and the score will be on others.
  const chance = 1 + Math.sqrt(2 / Math.max(1, rows) + 2 / predicted.aleatoric.length);
  return {
    metric: "rmse",
    value: Math.hypot(noise, own, likelyDrift),
    low: noise / chance,
    high: chance * Math.hypot(noise, 1.5 * own, 1.5 * Math.max(drift, likelyDrift)),
  };
}
