export { posteriorFromSpec } from "./from-spec.js";
export { lowRank, type LowRankOptions, meanField, type MeanFieldOptions } from "./guides.js";
export { dropout, type DropoutOptions } from "./modes.js";
