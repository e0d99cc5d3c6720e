import { credibleInterval } from "@shiftwise/uncertainty";
import { amountFamily } from "./amounts.js";

const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

export const normal = amountFamily({
  name: "normal",
  supports: () => true,
  negLogDensity: (label, mean, sd) => label.sub(mean).div(sd).square().mul(0.5).add(sd.log().add(LOG_ROOT_TWO_PI)),
  interval: credibleInterval,
});
