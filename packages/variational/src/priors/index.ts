export { isotropic, layerScaled } from "../gaussian/diagonal-priors.js";
export { type FittedPrior, type FunctionPrior, priorModel, type PriorModelOptions } from "./fitted-prior.js";
export { learnPrior, type LearnPriorOptions, type PriorData } from "./learn-prior.js";
export { loadPrior, savePrior } from "./prior-file.js";
export { type LearnedPrior, learnedPrior } from "./priors.js";
export { type TransferData, transferPrior, type TransferPriorOptions } from "./transfer/transfer-prior.js";
