export { type ClassificationUncertainty, classificationUncertainty } from "./classification.js";
export { credibleInterval, type Intervals } from "./credible-interval.js";
export { credibleSets } from "./credible-sets.js";
export type { GaussianMixture } from "./mixture.js";
export { logDensity, type RegressionUncertainty, regressionUncertainty } from "./regression.js";
