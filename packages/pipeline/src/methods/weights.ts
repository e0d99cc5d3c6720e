import type { Warning } from "@shiftwise/core";
import { importanceWeights, type RatioMethod } from "@shiftwise/shift/density-ratio";
import { importance } from "@shiftwise/transfer/adapt";
import type { ClassShift } from "../diagnosis/class-shift.js";
import type { Diagnosis } from "../diagnosis/diagnose.js";
import type { TableData } from "../inputs/rows.js";

/** One row may count as this many. More would let a few rows decide the fit. */
export const CAP = 10;
/** A class is never written off, since its share is only an estimate. */
export const LEAST_CLASS_WEIGHT = 0.05;
/** Weights that leave less of the source than this are too noisy to judge by, and their square roots serve. */
const STEADY_SHARE = 0.2;

export const withWeights = (data: TableData, weights?: Float64Array): TableData => ({
  ...data,
  source: { ...data.source, weights },
});

/** Under these the source has the target's class shares. */
export function classWeights({ source }: TableData, { shares }: ClassShift): Float64Array {
  const ratios = shares.map((share) => Math.max(LEAST_CLASS_WEIGHT, share.ifLabelShift / share.source));
  return importanceWeights(source.y.map((label) => ratios[label]!)).weights;
}

/** The diagnosis's weights, if the source covers enough of the target for them to mean anything. */
export function relevanceOf({
  shifted,
  overlap,
  weights,
  effectiveSampleShare,
  withoutSeparating,
}: Diagnosis): Float64Array | undefined {
  if (!shifted || overlap === "none" || withoutSeparating) return undefined;
  return flattened(weights, effectiveSampleShare < STEADY_SHARE ? 0.5 : 1);
}

export const flattened = (weights: Float64Array, flatten: number): Float64Array =>
  importanceWeights(weights, { flatten, cap: CAP }).weights;

export function ratioWeights(
  { source, target }: TableData,
  estimator: RatioMethod | undefined,
  seed: number,
): { weights: Float64Array; warnings: readonly Warning[] } {
  const { data, warnings } = importance(
    { source: { x: source.x, y: source.y }, target: { x: target!.x } },
    { estimator, seed, cap: 2 * CAP },
  );
  return { weights: Float64Array.from(data.source.weights!), warnings };
}
