import { credibleInterval } from "@shiftwise/uncertainty";
import type { AmountShape } from "../distribution/shape.js";
import { LOG_ROOT_TWO_PI, normalCdf, normalQuantile } from "../distribution/special.js";

export const normal: AmountShape = {
  name: "normal",
  words: "errors are even on both sides",
  exposurePower: 0.5,
  negLogDensity: (label, mean, sd) => label.sub(mean).div(sd).square().mul(0.5).add(sd.log().add(LOG_ROOT_TWO_PI)),
  sd: (_, sd) => sd,
  quantile: (level) => (mean, sd) => mean + sd * normalQuantile(level),
  cdf: (label, mean, sd) => normalCdf((label - mean) / sd),
  interval: credibleInterval,
};
