import { LEAST_PROBABILITY } from "@shiftwise/core";
import { sum } from "../algebra.js";

// Estimates from a classifier that tells the samples apart, scored on rows that it never saw. Whatever it fails to
// learn is missed, so each errs low. The time is linear in the rows.
import { type ClassifierKind, domainClassifier } from "../classifier/index.js";
import type { Samples, Seeded } from "../samples.js";

export interface ByClassifierOptions extends Seeded {
  /** The class of models: "linear", "trees", or "auto" for the better on held-out rows. @default "auto" */
  readonly kind?: ClassifierKind;
}

const mean = (values: Float64Array): number => sum(values) / values.length;

/** sup |P(A) − Q(A)|, from 0 to 1: how much more of the target than of the source is taken for target. */
export function totalVariation(samples: Samples, options: ByClassifierOptions = {}): number {
  const { source, target } = domainClassifier(samples, options);
  const calledTarget = (chances: Float64Array): number => mean(chances.map((chance) => Number(chance > 0.5)));
  return Math.max(0, calledTarget(target) - calledTarget(source));
}

/**
 * The H-divergence of the classifier's own class, from 0 to 2 (Ben-David et al., 2010): 2 (1 − source error − target
 * error). Trees can draw the regions where two simpler models disagree, so they suit an estimate for HΔH.
 */
export function hDivergence(samples: Samples, options: ByClassifierOptions = {}): number {
  return 2 * totalVariation(samples, options);
}

/** The Jensen-Shannon divergence in bits, from 0 to 1: one bit less the classifier's log loss. */
export function jensenShannon(samples: Samples, options: ByClassifierOptions = {}): number {
  const { source, target } = domainClassifier(samples, options);
  const bits = (chance: number): number => -Math.log2(Math.max(chance, LEAST_PROBABILITY));
  return Math.max(0, 1 - (mean(source.map((chance) => bits(1 - chance))) + mean(target.map(bits))) / 2);
}
