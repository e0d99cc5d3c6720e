import { type Matrix, rowOf } from "@shiftwise/core";
import type { Plan } from "../methods/plan.js";
import { mean, upTo } from "../statistics.js";
import { type Outcome, pool, probabilitiesOf, unitsOf, worthOf } from "../training/outcomes.js";
import { type Expected, LEAST_CALIBRATION_ROWS } from "./calibration.js";

const LEVELS = 200;
/** A class this likely stays in the set, even where easy rows alone would make up the coverage. */
const NEAR_TIE = 1 / 3;
/** How far accuracy may fall for reasons that no held-out row shows, where the source covers none of the target. */
const UNSEEN_LOSS = 0.15;
/** The shares of rows on which a model may be guessing, and the odds at which labelled rows show that it is. */
const DISTRUST = { shares: [0.25, 0.5, 0.75, 1], odds: 10 };

/** The rows that speak best for the target, in groups that may differ. */
function evidenceOf({ random, shifted, onTarget, folds }: Plan): readonly Outcome[] {
  if (onTarget && onTarget.y.length >= LEAST_CALIBRATION_ROWS) return [onTarget];
  return folds.kind === "domains" ? shifted : [pool(random), ...shifted];
}

/** For each level, the highest threshold that true classes of these probabilities reach that often. */
function thresholdsFor(chances: Float64Array, masses: Float64Array, rows: number): number[] {
  const order = Int32Array.from(chances.keys()).sort((first, second) => chances[second]! - chances[first]!);
  // Conformal prediction counts the new row as one more that may be missed.
  const total = mean(masses) * masses.length * (1 + 1 / rows);
  let [at, reached] = [0, 0];
  return upTo(LEVELS + 1).map((level) => {
    while (at < order.length && reached < (level / LEVELS) * total) reached += masses[order[at++]!]!;
    return reached < (level / LEVELS) * total ? 0 : (chances[order[at - 1]!] ?? 1);
  });
}

/**
 * Split conformal thresholds on the true class's probability (Sadinle et al., 2019). Held-out rows show how far the model
 * overrates itself, and its probabilities for the target how hard the target is: the lower threshold of the two stands.
 */
export function calibrateClasses(plan: Plan, onTarget?: Matrix<Float64Array>): number[] | undefined {
  const heldOut = pool(evidenceOf(plan));
  const rows = worthOf(heldOut);
  if (plan.onTarget && plan.onTarget.y.length < LEAST_CALIBRATION_ROWS && refutesChances(plan.onTarget))
    return thresholdsOn(plan.onTarget);
  // The source's rows say little of a model that has moved on from them.
  if (
    rows < LEAST_CALIBRATION_ROWS ||
    (plan.onTarget && plan.onTarget.y.length < LEAST_CALIBRATION_ROWS && plan.method !== "source-only")
  )
    return undefined;
  const implied = onTarget && thresholdsFor(onTarget.data, onTarget.data, Infinity);
  return thresholdsOn(heldOut).map((threshold, level) => Math.min(threshold, implied?.[level] ?? 1));
}

/** Whether a few labels are clearly likelier if the model's probabilities hold only in part than if they hold. */
function refutesChances(outcome: Outcome): boolean {
  const { cols, data } = probabilitiesOf(outcome);
  const odds = DISTRUST.shares.map((share) =>
    outcome.y.reduce((product, label, row) => product * (1 - share + share / (cols * data[row * cols + label]!)), 1),
  );
  return mean(odds) > DISTRUST.odds;
}

export function thresholdsOn(outcome: Outcome): number[] {
  const { cols, data } = probabilitiesOf(outcome);
  const chances = outcome.y.map((label, row) => data[row * cols + label]!);
  return thresholdsFor(chances, outcome.weights, worthOf(outcome)).map((threshold) => Math.min(threshold, NEAR_TIE));
}

export const thresholdAt = (thresholds: readonly number[], coverage: number): number =>
  thresholds[Math.ceil(coverage * (thresholds.length - 1) - 1e-9)]!;

const confidences = (probabilities: Matrix<Float64Array>): Float64Array =>
  new Float64Array(probabilities.rows).map((_, row) => Math.max(...rowOf(probabilities, row)));

/** The model's confidence on the target, less how far it overrated itself on the held-out rows. */
export function expectedAccuracy(plan: Plan, onTarget: Matrix<Float64Array>, uncovered: number): Expected {
  const groups = (plan.onTarget ? [plan.onTarget] : evidenceOf(plan)).filter(({ y }) => y.length > 0);
  const overrated = groups.map((outcome) => {
    const probabilities = probabilitiesOf(outcome);
    const gaps = confidences(probabilities).map(
      (top, row) => top - Number(rowOf(probabilities, row)[outcome.y[row]!] === top),
    );
    return mean(gaps, outcome.weights);
  });
  const rows = Math.max(1, unitsOf(pool(groups)));
  const within = (share: number): number => Math.max(0, Math.min(1, share));
  // A few rows correct it only in part.
  const value = within(mean(confidences(onTarget)) - (mean(overrated) || 0) * (rows / (rows + 10)));
  const chance = 2 * Math.sqrt(Math.max(0.04, value * (1 - value)) * (1 / rows + 1 / onTarget.rows));
  const between = groups.length > 1 ? (Math.max(...overrated) - Math.min(...overrated)) / 2 : 0;
  const reach = Math.hypot(chance, between, plan.onTarget ? 0 : UNSEEN_LOSS * uncovered);
  return { metric: "accuracy", value, low: within(value - reach), high: within(value + reach) };
}
