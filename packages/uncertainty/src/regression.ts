import { InputError, type Matrix } from "@shiftwise/core";
import { checkMixture, finiteRows, type GaussianMixture, measureRows, toLabels } from "./mixture.js";

/** Each array has one value per row. The two variances add up to the mixture's own. */
export interface RegressionUncertainty {
  readonly mean: Float64Array;
  /** The model's own doubt: the variance of the draws' means, dividing by their number. */
  readonly epistemicVariance: Float64Array;
  /** Noise: the mean of the draws' variances. */
  readonly aleatoricVariance: Float64Array;
}

/** For each row of `[draws, rows]` values: the mean of their gaps from its centre, or of the gaps' squares. */
function meanGaps({ rows: draws, cols: rows, data }: Matrix, centres: Float64Array, isSquared: boolean): Float64Array {
  const totals = new Float64Array(rows);
  // Draw by draw, as the values lie in memory.
  for (let draw = 0, at = 0; draw < draws; draw++)
    for (let row = 0; row < rows; row++) {
      const gap = data[at++]! - centres[row]!;
      totals[row]! += isSquared ? gap * gap : gap;
    }
  for (let row = 0; row < rows; row++) totals[row]! /= draws;
  return totals;
}

/** Splits a regression's doubt by the law of total variance (Kendall and Gal, 2017). */
export function regressionUncertainty(mixture: GaussianMixture): RegressionUncertainty {
  const { means, sds } = checkMixture(mixture);
  // Summed as distances from the first draw, so that a large common offset costs no precision.
  const first = new Float64Array(means.data.subarray(0, means.cols));
  const mean = meanGaps(means, first, false);
  for (let row = 0; row < mean.length; row++) mean[row]! += first[row]!;
  return {
    mean: finiteRows(mean, "mean"),
    epistemicVariance: finiteRows(meanGaps(means, mean, true), "epistemic variance"),
    aleatoricVariance: finiteRows(meanGaps(sds, new Float64Array(sds.cols), true), "aleatoric variance"),
  };
}

/** The natural logarithm of each row's density at its label in `y`. It stays finite far into the tails. */
export function logDensity(mixture: GaussianMixture, y: ArrayLike<number>): Float64Array {
  const checked = checkMixture(mixture);
  const labels = toLabels(y, checked);
  const draws = checked.means.rows;
  const logTerms = new Float64Array(draws);
  const logNormaliser = Math.log(draws * Math.sqrt(2 * Math.PI));
  return measureRows(checked, "log density", ({ means, sds }, row) => {
    let largest = -Infinity;
    for (let draw = 0; draw < draws; draw++) {
      const sd = sds[draw]!;
      if (sd === 0)
        throw new InputError("BAD_SD", `sds has 0 at [${draw}][${row}], which has no density. Give it some noise.`);
      logTerms[draw] = -0.5 * ((labels[row]! - means[draw]!) / sd) ** 2 - Math.log(sd);
      largest = Math.max(largest, logTerms[draw]!);
    }
    let total = 0;
    for (const logTerm of logTerms) total += Math.exp(logTerm - largest);
    return largest + Math.log(total) - logNormaliser;
  });
}
