import type { AmountShape } from "../distribution/shape.js";
import { LOG_ROOT_TWO_PI, normalQuantile } from "../distribution/special.js";

/** Past this noise, the variance would overflow a float32. */
const WIDEST = 6;

/** The noise is the standard deviation of the label's log. The predictor gives the mean itself, not the median. */
export const lognormal: AmountShape = {
  name: "lognormal",
  words: "errors are a share of the amount, with a long upper tail",
  support: { words: "above 0", has: (label) => label > 0, offset: () => 0 },
  negLogDensity(label, mean, noise) {
    const z = label.div(mean).log().div(noise).add(noise.mul(0.5));
    return z.square().mul(0.5).add(label.log()).add(noise.log().add(LOG_ROOT_TWO_PI));
  },
  sd: (mean, noise) => noise.minimum(WIDEST).square().exp().sub(1).sqrt().maximum(noise).mul(mean),
  quantile: (level) => (mean, noise) => mean * Math.exp(noise * (normalQuantile(level) - noise / 2)),
};
