import { checkOption, InputError, type Matrix } from "@shiftwise/core";
import { bestFactor } from "./minimise.js";
import { checkMixture, type GaussianMixture, meanOf, measureRows, toLabels } from "./mixture.js";
import { logDensity, regressionUncertainty } from "./regression.js";
import { checkNotEmpty, sumOf } from "./vectors.js";

/** How far the best factor may lie from the one that matches the variance. For a single Gaussian they are the same. */
const SEARCH_LIMIT = 10;

/**
 * The factor on the spread that gives held-out labels their greatest likelihood (Levi et al., 2022). Above 1, the model
 * was too sure.
 */
export function fitSpread(mixture: GaussianMixture, y: ArrayLike<number>): number {
  const checked = checkMixture(mixture);
  const labels = toLabels(y, checked);
  checkNotEmpty("y", labels.length);
  const { mean, epistemicVariance, aleatoricVariance } = regressionUncertainty(checked);
  const errors = labels.map((label, row) => label - mean[row]!);
  // Stretching a density about its mean is the same as shrinking the errors.
  const loss = (factor: number): number =>
    labels.length * Math.log(factor) -
    sumOf(
      logDensity(
        checked,
        mean.map((centre, row) => centre + errors[row]! / factor),
      ),
    );
  // Refuses a draw with no noise, by its place, before anything is divided by it.
  logDensity(checked, mean);
  const squares = errors.map((error, row) => error ** 2 / (epistemicVariance[row]! + aleatoricVariance[row]!));
  const matched = Math.sqrt(sumOf(squares) / labels.length);
  if (!(matched > 0 && matched < Infinity))
    throw new InputError(
      "NO_SPREAD",
      `y lies ${matched} standard deviations from the predictions, which no factor fits. Give rows that were held out.`,
    );
  return matched * bestFactor((factor) => loss(matched * factor), SEARCH_LIMIT);
}

/** Stretches each row's mixture about its mean. Both the epistemic and the aleatoric sd are multiplied by `factor`. */
export function applySpread(
  mixture: GaussianMixture,
  factor: number,
): { readonly means: Matrix<Float64Array>; readonly sds: Matrix<Float64Array> } {
  checkOption("factor", factor, "positive");
  const checked = checkMixture(mixture);
  const { rows, cols } = checked.means;
  const centres = measureRows(checked, "mean", ({ means }) => meanOf(means));
  const means = Float64Array.from(checked.means.data, (mean, at) => mean + (factor - 1) * (mean - centres[at % cols]!));
  const sds = Float64Array.from(checked.sds.data, (sd) => factor * sd);
  const stretched = { means: { rows, cols, data: means }, sds: { rows, cols, data: sds } };
  checkMixture(stretched);
  return stretched;
}
