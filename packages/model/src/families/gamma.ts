import { remembering } from "@shiftwise/table/reading";
import type { Tensor } from "../distribution/cells.js";
import type { AmountShape } from "../distribution/shape.js";
import {
  incompleteGamma,
  invert,
  LOG_ROOT_TWO_PI,
  normalQuantile,
  stirlingRemainder,
} from "../distribution/special.js";

/** From this shape on, Wilson and Hilferty's cube is right to six digits. */
export const NEARLY_NORMAL = 3000;

/** `shape` is 1 over the squared coefficient of variation. */
export function negLogGamma(label: Tensor, mean: Tensor, shape: Tensor): Tensor {
  const ratio = label.div(mean);
  const constant = stirlingRemainder(shape).sub(shape.log().mul(0.5)).add(LOG_ROOT_TWO_PI);
  return ratio.sub(1).sub(ratio.log()).mul(shape).add(label.log()).add(constant);
}

/** For a mean of 1. `z` is the normal's quantile at the level, or a guess at it for a small shape. */
export function gammaQuantile(level: number, shape: number, z: number): number {
  const root = 1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape));
  if (shape > NEARLY_NORMAL) return root ** 3;
  const guess = 3 * Math.log(Math.max(0.05, root));
  return Math.exp(invert((log) => incompleteGamma(shape, shape * Math.exp(log)), level, guess, 0.1 / shape, 1e-6));
}

/** The noise is the standard deviation as a share of the mean. */
export const gamma: AmountShape = {
  name: "gamma",
  words: "errors are a share of the amount",
  support: { words: "above 0", has: (label) => label > 0, offset: () => 0 },
  negLogDensity: (label, mean, noise) => negLogGamma(label, mean, noise.square().reciprocal()),
  sd: (mean, noise) => mean.mul(noise),
  quantile(level) {
    // The search depends on the noise alone, which is often the same in every row.
    const forUnitMean = remembering((noise: number) => gammaQuantile(level, noise ** -2, normalQuantile(level)));
    return (mean, noise) => mean * forUnitMean(noise);
  },
};
