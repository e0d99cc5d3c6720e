export { posteriorFromSpec } from "./from-spec.js";
export { lowRank, type LowRankOptions, meanField, type MeanFieldOptions } from "./guides.js";
export { laplace, type LaplaceOptions } from "./laplace.js";
export { dropout, type DropoutOptions, ensemble, type EnsembleOptions, map, type MapOptions } from "./modes.js";
export { sgld, type SgldOptions } from "./sgld.js";
