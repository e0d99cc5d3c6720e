import type { AmountShape } from "../distribution/shape.js";
import { incompleteBeta, invert, logGamma } from "../distribution/special.js";

/** With variance 1. */
function cdf(z: number, freedom: number): number {
  const tail = incompleteBeta(freedom / 2, 0.5, (freedom - 2) / (freedom - 2 + z * z)) / 2;
  return z < 0 ? tail : 1 - tail;
}

/** Student's t. The noise is its standard deviation, and the shape its degrees of freedom. */
export const student: AmountShape = {
  name: "student",
  words: "a few errors are far larger than the rest",
  shapes: [4, 2.5, 3, 6, 10],
  exposurePower: 0.5,
  negLogDensity(label, mean, sd, { shape: freedom }) {
    const constant = logGamma(freedom / 2) - logGamma((freedom + 1) / 2) + 0.5 * Math.log(Math.PI * (freedom - 2));
    const kernel = label
      .sub(mean)
      .div(sd)
      .square()
      .div(freedom - 2)
      .add(1)
      .log();
    return kernel.mul((freedom + 1) / 2).add(sd.log().add(constant));
  },
  sd: (_, sd) => sd,
  quantile(level, { shape: freedom }) {
    const z = invert((each) => cdf(each, freedom), level, 0, 1);
    return (mean, sd) => mean + sd * z;
  },
  cdf: (label, mean, sd, { shape: freedom }) => cdf((label - mean) / sd, freedom),
};
