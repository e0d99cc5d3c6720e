import { stopGradient, type Tensor, tf } from "@shiftwise/backend";

/**
 * How far apart two distributions of networks are, from equally many draws of each, `[draws, rows, quantities]`. Each
 * quantity is compared on its own, and the results are averaged. Estimates are unbiased, so they can fall below 0: a
 * biased one would reward the new prior for being narrow.
 */
export type Discrepancy = (fresh: Tensor, old: Tensor) => Tensor;

/** In pooled units, mean squared gaps below this are not told apart. It bounds the slope of their logarithm. */
const RESOLUTION = 1e-3;

/** The logarithm of the mean square over the rows, which are the last axis but one. */
const logMeanSquare = (gaps: Tensor): Tensor =>
  gaps
    .square()
    .mean(gaps.rank - 2)
    .add(RESOLUTION)
    .log();

/**
 * The squared gaps in the mean and the mean square at each row, and in the logarithm of the spread between draws.
 * The pull of the first two fades as the new prior narrows, so without the third it could not recover from a collapse.
 */
export const momentGap: Discrepancy = (fresh, old) =>
  tf.addN(
    [(values: Tensor) => values, tf.square, logSpread].map((moment) => squaredMean(moment(fresh).sub(moment(old)))),
  );

/** `[draws / 2, quantities]`, from pairs of draws that share none. */
function logSpread(values: Tensor): Tensor {
  const pairs = Math.floor(values.shape[0] / 2);
  return logMeanSquare(values.slice(0, pairs).sub(values.slice(pairs, pairs))).mul(0.5);
}

/** The square of the mean over the first axis, from the products of different draws only. */
function squaredMean(gaps: Tensor): Tensor {
  const draws = gaps.shape[0];
  const products = gaps.sum(0).square().sub(gaps.square().sum(0));
  return products.mean().div(draws * (draws - 1));
}

/**
 * The squared maximum mean discrepancy (Gretton et al., 2012) between vectors of values on all the rows, so it sees how
 * rows vary together. The kernel, -log(RESOLUTION + mean squared gap), is up to a constant a mixture of Gaussian kernels
 * of every width, so it pulls as hard on a prior that is far too narrow as on one that is far too wide.
 */
export const squaredMmd: Discrepancy = (fresh, old) => {
  const draws = fresh.shape[0];
  // Summed over all pairs of draws. A draw paired with itself adds exactly 0.
  const distance = (a: Tensor, b: Tensor): Tensor =>
    logMeanSquare(a.expandDims(1).sub(b.expandDims(0)))
      .sub(Math.log(RESOLUTION))
      .sum([0, 1]);
  const within = distance(fresh, fresh)
    .add(distance(old, old))
    .div(draws * (draws - 1));
  return distance(fresh, old)
    .mul(2 / draws ** 2)
    .sub(within)
    .mean();
};

/** Keeps the unit above 0 for a quantity that no draw of either prior moves. */
const FLAT = 1e-20;

/**
 * Puts each quantity in units of its spread over both priors, so that a slope which should be a thousandth of the others
 * counts as much as they do. The two priors enter alike, so where they are equal the expected gradient stays 0.
 */
export function inPooledUnits(fresh: Tensor, old: Tensor): [Tensor, Tensor] {
  const held = stopGradient(fresh);
  const centre = held.add(old).mean(0).mul(0.5);
  const variance = held.sub(centre).square().add(old.sub(centre).square()).mean([0, 1]).mul(0.5);
  const inverseUnit = variance.add(FLAT).rsqrt();
  return [fresh.sub(centre).mul(inverseUnit), old.sub(centre).mul(inverseUnit)];
}
