import type { Feature, Key, Matrix } from "@shiftwise/core";
import { findPrototypes, nearestPrototypes } from "./prototypes.js";
import { type BoundRule, isMonotone } from "./rules/bind.js";

/** Where the training rows lie, and how far from them an ordinary new row falls. */
export interface Familiarity {
  readonly prototypes: Matrix<Float32Array>;
  /** The distances of held-out training rows to their prototypes, rising. */
  readonly distances: Float64Array;
  /** The distance within which nearly all of those rows lie, over the columns that no rule speaks of. */
  readonly reach: number;
}

const REACH_QUANTILE = 0.99;
/** This many standard deviations past the reach, the network is as likely to know nothing as not. */
const HALF_TRUST = 5;

function featuresOutside(features: readonly Feature[], rules: readonly BoundRule[]): number[] {
  const ruled = new Set(rules.flatMap((rule) => (isMonotone(rule) || rule.kind === "ignore" ? rule.columns : [])));
  return features.flatMap(({ column }, at) => (ruled.has(column) ? [] : [at]));
}

const notIgnored = (features: readonly Feature[], rules: readonly BoundRule[]): number[] =>
  featuresOutside(
    features,
    rules.filter(({ kind }) => kind === "ignore"),
  );

export function fitFamiliarity(
  { kept, heldOut }: { kept: Matrix<Float32Array>; heldOut: Matrix<Float32Array> },
  features: readonly Feature[],
  rules: readonly BoundRule[],
  key: Key,
): Familiarity {
  const prototypes = findPrototypes(kept, notIgnored(features, rules), key);
  const sorted = (columns: number[]): Float64Array => nearestPrototypes(prototypes, heldOut, columns).distances.sort();
  return {
    prototypes,
    distances: sorted(notIgnored(features, rules)),
    reach: sorted(featuresOutside(features, rules))[Math.floor(REACH_QUANTILE * heldOut.rows)]!,
  };
}

export interface Surroundings {
  readonly familiarity: Familiarity;
  readonly features: readonly Feature[];
  readonly rules: readonly BoundRule[];
}

/** For each row, the share of held-out training rows that lie nearer to the training data than it does. */
export function unfamiliarity({ familiarity, features, rules }: Surroundings, x: Matrix): Float64Array {
  const { prototypes, distances } = familiarity;
  return nearestPrototypes(prototypes, x, notIgnored(features, rules)).distances.map((distance) => {
    let [low, high] = [0, distances.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (distances[middle]! < distance) low = middle + 1;
      else high = middle;
    }
    return low / distances.length;
  });
}

/**
 * For each row, the chance given to the network knowing nothing there: 0 among the data, and nearing 1 far from it.
 * A ReLU classifier needs this because its logits grow with distance as fast as their spread does (Hein et al., 2019).
 * Columns with a rule do not count, so that moving along one cannot undo the rule.
 */
export function distrust({ familiarity, features, rules }: Surroundings, x: Matrix): Float64Array {
  return nearestPrototypes(familiarity.prototypes, x, featuresOutside(features, rules)).distances.map((distance) => {
    const excess = Math.max(0, distance - familiarity.reach) / HALF_TRUST;
    return excess ** 2 / (1 + excess ** 2);
  });
}
