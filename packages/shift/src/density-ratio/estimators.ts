import type { Samples, Seeded } from "../samples.js";
import { classifierRatio } from "./classifier-ratio.js";
import { kliep } from "./kliep.js";
import { kulsif, rulsif, ulsif } from "./lsif.js";
import type { DensityRatio, RatioMethod } from "./ratio.js";

export type RatioEstimator = (samples: Samples, options?: Seeded) => DensityRatio;

export const ESTIMATORS: Readonly<Record<RatioMethod, RatioEstimator>> = {
  ulsif,
  rulsif,
  kulsif,
  kliep,
  classifier: classifierRatio,
};
