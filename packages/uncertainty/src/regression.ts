import { InputError } from "@shiftwise/core";
import { checkMixture, type GaussianMixture, meanOf, meanSquare, measureRows, toLabels } from "./mixture.js";

/** Each array has one value per row. The two variances add up to the mixture's own. */
export interface RegressionUncertainty {
  readonly mean: Float64Array;
  /** The model's own doubt: the variance of the draws' means, dividing by their number. */
  readonly epistemicVariance: Float64Array;
  /** Noise: the mean of the draws' variances. */
  readonly aleatoricVariance: Float64Array;
}

/** Splits a regression's doubt by the law of total variance (Kendall and Gal, 2017). */
export function regressionUncertainty(mixture: GaussianMixture): RegressionUncertainty {
  const checked = checkMixture(mixture);
  const mean = measureRows(checked, "mean", ({ means }) => meanOf(means));
  return {
    mean,
    epistemicVariance: measureRows(checked, "epistemic variance", ({ means }, row) => meanSquare(means, mean[row]!)),
    aleatoricVariance: measureRows(checked, "aleatoric variance", ({ sds }) => meanSquare(sds, 0)),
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
