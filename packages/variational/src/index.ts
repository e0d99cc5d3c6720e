export { posteriorFromSpec } from "./from-spec.js";
export { lowRank, type LowRankOptions, meanField, type MeanFieldOptions } from "./guides.js";
export { learnPrior, type LearnPriorOptions, type PriorData } from "./learn-prior.js";
export { isotropic, layerScaled, type LearnedPrior, learnedPrior } from "./priors.js";
