import { importanceWeights } from "@shiftwise/shift/density-ratio";
import type { Diagnosis } from "../diagnosis/diagnose.js";

export const WEIGHTS = {
  /** One row may count as this many. More would let a few rows decide the fit. */
  cap: 10,
  /** A class is never left out, since its share is only an estimate. */
  leastForClass: 0.05,
  /** Weights that leave less of the source than this are too noisy to judge by, and their square roots serve. */
  steadyShare: 0.2,
};

/** The weights to this power, capped. */
export const flattened = (weights: Float64Array, flatten: number): Float64Array =>
  importanceWeights(weights, { flatten, cap: WEIGHTS.cap }).weights;

/** How much each source row speaks for the target, if the source covers enough of it for that to mean anything. */
export function relevanceOf(diagnosis: Diagnosis): Float64Array | undefined {
  const { shifted, overlap, weights, effectiveSampleShare, withoutSeparating } = diagnosis;
  if (!shifted || overlap === "none" || withoutSeparating) return undefined;
  return flattened(weights, effectiveSampleShare < WEIGHTS.steadyShare ? 0.5 : 1);
}
