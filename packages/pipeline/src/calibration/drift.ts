import { mean, type Moments, rootMeanSquare } from "@shiftwise/core/statistics";
import { calibrateScores, conformalThresholds } from "@shiftwise/uncertainty";
import { methodNamed } from "../methods/registry.js";
import { bestNoiseScale } from "../scoring/noise.js";
import { effectiveRows, pool } from "../scoring/outcomes.js";
import type { Plan } from "../selection/plan.js";
import { errorsOf } from "../tasks/amounts.js";
import type { Outcome } from "../tasks/task.js";
import { LEAST_CALIBRATION_ROWS, NOMINAL, STRETCH } from "./evidence.js";
import { type Drift, driftFromFewRows } from "./few-rows.js";

/** A stand-in's error is carried no more than this many times as far. */
const FURTHEST = 2;
/** The share of the error of being uncovered that counts even where the predictions stay put. */
const LEAST_UNSEEN = 0.25;
/** The top of the expected range allows for this many times the doubt that was not measured on the target. */
export const UNMEASURED = 1.5;

interface Move {
  /** The share of the target that the source does not cover. */
  readonly uncovered: number;
  /** Of the source's labels. */
  readonly labels: Moments;
  /** Whether the held-out rows were of new subjects, so that their noise holds the error of being new. */
  readonly hasSubjects: boolean;
  /** The mean prediction for the target. */
  readonly predicted?: number;
  /** The mean variance that the target's rows have for their age. */
  readonly ofAge: number;
  /** The drift of the model that this one went on from. */
  readonly inherited?: number;
}

/** The score that this share of new rows stay within. A new row weighs as much as an effective one of these. */
export function covered(
  scores: ArrayLike<number>,
  { weights }: Pick<Outcome, "weights">,
  coverage = NOMINAL.coverage,
): number {
  const newRow = { coverage, weights: [mean(weights, weights)] };
  return conformalThresholds(calibrateScores(scores, { weights }), newRow).thresholds[0]!;
}

export const spreadsOf = ({ epistemic, aleatoric }: Outcome, noiseScale: number): Float64Array =>
  epistemic.map((own, row) => Math.hypot(own, noiseScale * aleatoric[row]!));

/** The factor on the scaled noise under which intervals cover these rows. Too few rows leave it at 1. */
export function stretchOn(outcome: Outcome, noiseScale: number): number {
  if (effectiveRows(outcome) < LEAST_CALIBRATION_ROWS) return 1;
  const needed = errorsOf(outcome).map(
    (error, row) =>
      Math.sqrt(Math.max(0, (error / NOMINAL.halfWidth) ** 2 - outcome.epistemic[row]! ** 2)) /
      (noiseScale * outcome.aleatoric[row]!),
  );
  return Math.max(STRETCH.least, Math.min(STRETCH.most, covered(needed, outcome)));
}

/** The least drift under which the rows are covered, and the one that accounts for their squared errors. */
function driftOn(outcome: Outcome, noiseScale: number, stretch: number): Drift {
  const [errors, stretched] = [errorsOf(outcome), spreadsOf(outcome, stretch * noiseScale)];
  const own = rootMeanSquare(spreadsOf(outcome, noiseScale), outcome.weights);
  const unexplained = (error: number): number => Math.sqrt(Math.max(0, error ** 2 - own ** 2));
  const [error, rows] = [rootMeanSquare(errors, outcome.weights), effectiveRows(outcome)];
  const lacking = errors.map((each, row) => (each / NOMINAL.halfWidth) ** 2 - stretched[row]! ** 2);
  // A quantile of a few rows is too rough, so their RMSE is raised by about one standard error.
  const covering =
    rows < LEAST_CALIBRATION_ROWS
      ? unexplained(error * (1 + 1 / Math.sqrt(rows)))
      : Math.sqrt(Math.max(0, covered(lacking, outcome)));
  return { covering, likely: unexplained(error), high: UNMEASURED * Math.max(covering, unexplained(error)) };
}

/** The error that the shift adds to every row. `onTarget` has the final model's noise, which gets this `stretch`. */
export function findDrift(plan: Plan, move: Move, stretch: number): Drift {
  const { onTarget, method } = plan;
  if (onTarget && effectiveRows(onTarget) >= LEAST_CALIBRATION_ROWS) return driftOn(onTarget, 1, stretch);
  const unlabelled = driftWithoutLabels(plan, move);
  if (!onTarget) return unlabelled;
  return driftFromFewRows(errorsOf(onTarget), spreadsOf(onTarget, stretch), {
    // The source says nothing of a model that never saw it.
    unlabelled: methodNamed(method).isApartFromSource ? undefined : (move.inherited ?? unlabelled.covering),
    labelSpread: move.labels.sd,
    setsLevel: plan.beatsSource,
    leastDrift: plan.leastDrift,
    weights: onTarget.weights,
  });
}

/** From the source's rows and the target's inputs alone. */
function driftWithoutLabels(
  { random, shifted, folds }: Plan,
  { uncovered, labels, hasSubjects, predicted = labels.mean, ofAge }: Move,
): Drift {
  const familiar = pool(random);
  const noiseScale = familiar.y.length > 0 ? bestNoiseScale(familiar) : 1;
  const drifts = shifted.map((outcome) => driftOn(outcome, noiseScale, stretchOn(familiar, noiseScale)));
  if (folds.kind === "domains") {
    const covering = Math.max(...drifts.map((drift) => drift.covering));
    const likely = Math.sqrt(mean(drifts.map((drift) => drift.likely ** 2)));
    return { covering, likely, high: UNMEASURED * Math.max(covering, likely) };
  }
  const noise = familiar.y.length > 0 ? rootMeanSquare(errorsOf(familiar)) : labels.sd;
  // The forward folds' error is in the doubt of each row's age.
  const onStandIn = folds.kind === "forward" ? 0 : (drifts[0]?.covering ?? 0);
  const standInMove = shifted[0] ? Math.abs(mean(shifted[0].scores.data) - labels.mean) : 0;
  const move = Math.abs(predicted - labels.mean);
  // The stand-in's error, carried as far as the inputs move, and as far as the predictions do.
  const byInputs = onStandIn * Math.min(FURTHEST, folds.further);
  const byPredictions = (onStandIn && Math.min(1, onStandIn / standInMove)) * move;
  // Where there are no source rows, the error lies somewhere between the noise and the labels' whole spread. A new date
  // alone leaves every row uncovered, so beside a stand-in this counts only as far as the predictions move.
  const unseen = uncovered * Math.sqrt(noise * Math.max(0, labels.sd - (hasSubjects ? noise : 0)));
  const share = shifted[0] ? Math.min(1, Math.max(LEAST_UNSEEN, move / labels.sd)) : 1;
  const beyondAge = Math.sqrt(Math.max(0, (share * unseen) ** 2 - ofAge));
  const covering = Math.max(byInputs, Math.hypot(byInputs, byPredictions) / Math.SQRT2, beyondAge);
  return { covering, likely: 0.8 * covering, high: UNMEASURED * Math.max(covering, byPredictions, unseen) };
}
