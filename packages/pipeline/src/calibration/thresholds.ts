import type { Matrix } from "@shiftwise/core";
import { joined, mean, upTo } from "@shiftwise/core/statistics";
import { calibrateScores, thresholdCurve } from "@shiftwise/uncertainty";
import { methodNamed } from "../methods/registry.js";
import { effectiveRows, pool } from "../scoring/outcomes.js";
import type { Plan } from "../selection/plan.js";
import { trueChances } from "../tasks/classes.js";
import type { Outcome } from "../tasks/task.js";
import { LEAST_CALIBRATION_ROWS } from "./evidence.js";

/** Thresholds are kept for this many coverages above 0. */
const LEVELS = 200;
/** A class this likely stays in the set, even where easy rows alone would make up the coverage. */
export const NEAR_TIE = 1 / 3;
/** The shares of rows on which a model may be guessing, and the odds at which labelled rows show that it is. */
const DISTRUST = { shares: [0.25, 0.5, 0.75, 1], odds: 10 };
/** How many labelled rows an updated model's own chances are worth. */
const IMPLIED_ROWS = 40;

/** The rows that speak best for the target, in groups that may differ. */
export function evidenceOf({ random, shifted, onTarget, folds }: Plan): readonly Outcome[] {
  if (onTarget && onTarget.y.length >= LEAST_CALIBRATION_ROWS) return [onTarget];
  return folds.kind === "domains" || folds.kind === "forward" ? shifted : [pool(random), ...shifted];
}

/** For each coverage, the highest threshold that these true classes' chances reach so often. They count as `rows`. */
export function thresholdsFor(chances: Float64Array, weights: Float64Array, rows: number): number[] {
  const calibration = calibrateScores(
    chances.map((chance) => -chance),
    { weights },
  );
  const coverages = upTo(LEVELS).map((level) => (level + 1) / LEVELS);
  const scores = thresholdCurve(calibration, coverages, (mean(weights) * weights.length) / rows);
  return [1, ...scores.map((score) => Math.max(0, -score))];
}

export const thresholdsOn = (outcome: Outcome): number[] =>
  thresholdsFor(trueChances(outcome), outcome.weights, effectiveRows(outcome)).map((each) => Math.min(each, NEAR_TIE));

/** Whether a few labels are clearly likelier if the model's probabilities hold only in part than if they hold. */
function refutesChances(outcome: Outcome): boolean {
  const odds = DISTRUST.shares.map((share) =>
    trueChances(outcome).reduce((product, chance) => product * (1 - share + share / (outcome.scores.cols * chance)), 1),
  );
  return mean(odds) > DISTRUST.odds;
}

const fewOf = ({ onTarget }: Plan): Outcome | undefined =>
  onTarget && onTarget.y.length < LEAST_CALIBRATION_ROWS ? onTarget : undefined;

/**
 * What a labelled target that is too small to calibrate by allows. Its own thresholds stand if it shows that the model's chances
 * do not hold. After an update, the chances that are `predicted` for enough of the target count as some more such rows.
 */
export function fewRowThresholds(plan: Plan, predicted?: Matrix<Float64Array>): number[] | undefined {
  const few = fewOf(plan);
  if (few && refutesChances(few)) return thresholdsOn(few);
  if (!few || !predicted || predicted.rows < LEAST_CALIBRATION_ROWS || !methodNamed(plan.method).updates)
    return undefined;
  const usual = mean(few.weights, few.weights);
  const weights = joined([
    few.weights.map((weight) => weight / usual),
    predicted.data.map((chance) => (chance * IMPLIED_ROWS) / predicted.rows),
  ]);
  const thresholds = thresholdsFor(
    joined([trueChances(few), predicted.data]),
    weights,
    effectiveRows(few) + IMPLIED_ROWS,
  );
  return thresholds.map((each) => Math.min(each, NEAR_TIE));
}

/**
 * Split conformal thresholds on the true class's probability (Sadinle et al., 2019). Held-out rows show how far the model
 * overrates itself, and its `predicted` chances for the target how hard that is. The lower threshold of the two stands.
 */
export function chooseThresholds(plan: Plan, predicted?: Matrix<Float64Array>): number[] | undefined {
  const heldOut = pool(evidenceOf(plan));
  const few = fewRowThresholds(plan, predicted);
  if (few) return few;
  // The source's rows say little of a model that has trained on the target's labels.
  if (effectiveRows(heldOut) < LEAST_CALIBRATION_ROWS || (fewOf(plan) && !methodNamed(plan.recipe.method).isBaseline))
    return undefined;
  const implied = predicted && thresholdsFor(predicted.data, predicted.data, Infinity);
  return thresholdsOn(heldOut).map((threshold, level) => Math.min(threshold, implied?.[level] ?? 1));
}
