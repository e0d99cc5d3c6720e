import { checkOption } from "@shiftwise/core";
import { type IntervalsLike, overshoots, toIntervals } from "./intervals.js";
import { checkMixture, type GaussianMixture, measureRows, toLabels } from "./mixture.js";
import { normalCdf, normalDensity } from "./normal.js";
import { checkCoverage, checkOptions } from "./options.js";
import { checkNotEmpty, countBelow, sumOf } from "./vectors.js";

/** `E|X|` for `X ~ N(mean, sd²)`. */
function meanAbsolute(mean: number, sd: number): number {
  if (sd === 0) return Math.abs(mean);
  return mean * (2 * normalCdf(mean / sd) - 1) + 2 * sd * normalDensity(mean / sd);
}

/**
 * Each row's continuous ranked probability score, in the label's units: `E|X - y| - E|X - X'| / 2`, in closed form
 * (Grimit et al., 2006). For a single point it is the absolute error. It costs `draws²` per row.
 */
export function crps(mixture: GaussianMixture, y: ArrayLike<number>): Float64Array {
  const checked = checkMixture(mixture);
  const labels = toLabels(y, checked);
  return measureRows(checked, "CRPS", ({ means, sds }, row) => {
    let miss = 0;
    let halfSpread = 0;
    means.forEach((mean, draw) => {
      const sd = sds[draw]!;
      miss += meanAbsolute(mean - labels[row]!, sd);
      halfSpread += sd / Math.sqrt(Math.PI);
      for (let other = 0; other < draw; other++)
        halfSpread += meanAbsolute(mean - means[other]!, Math.hypot(sd, sds[other]!));
    });
    return Math.max(0, miss / means.length - halfSpread / means.length ** 2);
  });
}

/**
 * Each row's width, plus `2 / (1 - coverage)` times the distance by which the interval misses (Gneiting and Raftery,
 * 2007). The true quantiles score lowest. An unbounded interval scores `Infinity`.
 */
export function intervalScore(intervals: IntervalsLike, y: ArrayLike<number>, coverage = 0.9): Float64Array {
  const penalty = 2 / (1 - checkCoverage(coverage));
  const checked = toIntervals(intervals);
  return overshoots(checked, y).map(
    (overshoot, row) => checked.upper[row]! - checked.lower[row]! + penalty * Math.max(0, overshoot),
  );
}

/** The share of labels that lie in their intervals, ends included. */
export function intervalCoverage(intervals: IntervalsLike, y: ArrayLike<number>): number {
  const covered = overshoots(toIntervals(intervals), y).map((overshoot) => Number(overshoot <= 0));
  checkNotEmpty("y", covered.length);
  return sumOf(covered) / covered.length;
}

export interface IntervalReliability {
  readonly kind: "interval";
  /** For each claimed coverage, the share of labels that the equal-tailed intervals held. */
  readonly levels: { readonly predicted: number; readonly observed: number }[];
  /** The mean of `|predicted - observed|`. */
  readonly error: number;
}

/** A regression's reliability curve (Kuleshov et al., 2018), at `levels` evenly spaced coverages: 0.1 to 0.9 for 9. */
export function intervalReliability(
  mixture: GaussianMixture,
  y: ArrayLike<number>,
  options: { readonly levels?: number } = {},
): IntervalReliability {
  checkOptions(options, "levels");
  const { levels: count = 9 } = options;
  checkOption("levels", count, "count");
  const checked = checkMixture(mixture);
  const labels = toLabels(y, checked);
  checkNotEmpty("y", labels.length);
  // The least coverage at which each row's interval holds its label.
  const needed = measureRows(checked, "quantile", ({ means, sds }, row) => {
    const label = labels[row]!;
    const below = (side: 1 | -1): number =>
      sumOf(
        means.map((mean, at) =>
          sds[at] ? normalCdf((side * (label - mean)) / sds[at]) : Number(side * (label - mean) >= 0),
        ),
      );
    return 1 - (2 * Math.min(below(1), below(-1))) / means.length;
  }).sort();
  const levels = Array.from({ length: count }, (_, at) => {
    const predicted = (at + 1) / (count + 1);
    return { predicted, observed: countBelow(needed, predicted) / needed.length };
  });
  const gaps = levels.reduce((total, { predicted, observed }) => total + Math.abs(predicted - observed), 0);
  return { kind: "interval", levels, error: gaps / count };
}
