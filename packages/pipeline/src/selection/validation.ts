import { deriveKey } from "@shiftwise/core";
import { mean } from "@shiftwise/core/statistics";
import { effectiveSampleSize } from "@shiftwise/shift/density-ratio";
import { directionTo } from "../data/direction.js";
import { domainFolds, type Fold, randomFolds, standInFold } from "../data/folds.js";
import { crossed, forwardFolds, shortened, withEarlier } from "./forward-folds.js";
import { aheadOf } from "../tables/timeline.js";
import type { Trials } from "./trials.js";

/** The ways in which the source is cut. */
export interface Folds {
  readonly random: readonly Fold[];
  /** Held-out domains, or else later rows, or a stand-in for the target, or none. */
  readonly shifted: readonly Fold[];
  /** Later rows, if there is a time. These measure how the doubt grows. */
  readonly forward: readonly Fold[];
  /** Those that choose between models. */
  readonly judging: readonly Fold[];
  readonly kind: "domains" | "forward" | "stand-in" | "random";
  /** For a stand-in: how many times further the target lies from the source than the stand-in does from the rest. */
  readonly further: number;
}

export const NO_FOLDS: Folds = { random: [], shifted: [], forward: [], judging: [], kind: "random", further: 1 };

/** Whether the folds that judge hold out later rows. */
export const judgesForward = ({ judging }: Folds): boolean => judging[0]?.origin !== undefined;

/** Fewer uncovered rows than this could not move the coverage by more than its own chance error. */
const LEAST_UNCOVERED = 0.02;

export function cutFolds({ problem, relevance }: Trials, isShifted: boolean): Folds {
  const { source, target } = problem.encoded.data;
  const key = problem.budget.trialKey;
  const effectiveShare = relevance && effectiveSampleSize(relevance) / relevance.length;
  const random = randomFolds(source.x.rows, deriveKey(key, "folds"), effectiveShare, source.groups);
  const domains = source.domains ? domainFolds(source.domains, key) : [];
  const later = problem.tables.time ? forwardFolds(problem.tables.time, key) : [];
  const choosing = later.map(shortened);
  const forward = later.length > 0 ? withEarlier(later, problem.tables.time!, key).map(shortened) : [];
  const unshifted = { ...NO_FOLDS, random, forward, judging: random };
  if (forward.length > 0 && aheadOf(problem.tables)) {
    const both = domains.length > 1 ? crossed(domains, later) : [];
    return both.length > 1
      ? { ...unshifted, shifted: both, judging: [...choosing, ...both], kind: "domains" }
      : { ...unshifted, shifted: choosing, judging: choosing, kind: "forward" };
  }
  if (domains.length > 1) return { ...unshifted, shifted: domains, judging: domains, kind: "domains" };
  // A stand-in measures the cost of reaching past the source. A target that lies within it does not pay that.
  if (!target || !isShifted || problem.shift!.diagnosis.uncoveredShare < LEAST_UNCOVERED) return unshifted;

  const { along, length } = directionTo(source.x, target.x);
  const [fold] = standInFold(along, key, source.groups);
  if (!fold) return unshifted;
  const centre = (some: Int32Array): number => mean(Float64Array.from(some, (row) => along[row]!));
  const further = length / (centre(fold.heldOut) - centre(fold.kept));
  return {
    ...unshifted,
    shifted: [fold],
    judging: [...random, fold],
    kind: "stand-in",
    further: Number.isFinite(further) ? further : 1,
  };
}
