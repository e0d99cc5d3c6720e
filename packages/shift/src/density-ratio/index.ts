export { effectiveSampleSize, type ImportanceWeights, importanceWeights, type WeightOptions } from "./weights.js";
