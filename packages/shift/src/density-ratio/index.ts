export type { KernelOptions } from "./basis.js";
export { classifierRatio, type ClassifierRatioOptions } from "./classifier-ratio.js";
export { ESTIMATORS, type RatioEstimator } from "./estimators.js";
export { kliep } from "./kliep.js";
export { kulsif, type LsifOptions, rulsif, type RulsifOptions, ulsif } from "./lsif.js";
export { type DensityRatio, type RatioMethod, type RatioSettings, type RatioState, restoreRatio } from "./ratio.js";
export { type SelectionOptions, selectVariables, type VariableSelection } from "./select-variables.js";
export { effectiveSampleSize, type ImportanceWeights, importanceWeights, type WeightOptions } from "./weights.js";
