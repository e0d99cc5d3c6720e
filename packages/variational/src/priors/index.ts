export { learnPrior, type LearnPriorOptions, type PriorData } from "./learn-prior.js";
export { isotropic, layerScaled, type LearnedPrior, learnedPrior } from "./priors.js";
