export {
  type EasyDomain,
  type Goal,
  type HardDomain,
  type Learner,
  necessaryRows,
  sufficientRows,
} from "./bounds/sample-sizes.js";
export type { Evidence, RiskBound, Term } from "./bounds/terms.js";
export {
  hDivergenceBound,
  type HDivergenceEvidence,
  mansourBound,
  type MansourEvidence,
  shenBound,
  type ShenEvidence,
  totalVariationBound,
  type TotalVariationEvidence,
} from "./bounds/upper.js";
export { discreteWeightRatio, weightRatio, type WeightRatio, type WeightRatioOptions } from "./bounds/weight-ratio.js";
export { type JointErrorFloor, zhaoBound, type ZhaoEvidence } from "./bounds/zhao.js";
export { type ByClassifierOptions, hDivergence, jensenShannon, totalVariation } from "./by-classifier.js";
export { jointError, type JointError, type Labelled, sourceGuidedDiscrepancy } from "./by-labels.js";
export { discreteJensenShannon, discreteTotalVariation } from "./discrete.js";
export type { Lists } from "./inputs.js";
export { linearDiscrepancy, type LinearDiscrepancyOptions } from "./linear-discrepancy.js";
export { mmd, type Mmd, type MmdOptions, mmdTest, type MmdTestOptions } from "./mmd.js";
export { countsTest } from "./two-sample/counts.js";
export { kolmogorovSmirnov } from "./two-sample/kolmogorov-smirnov.js";
export type { TestResult } from "./two-sample/tails.js";
export { welchTest } from "./two-sample/welch.js";
export {
  sinkhorn,
  type SinkhornDistance,
  type SinkhornOptions,
  type SlicedOptions,
  slicedWasserstein,
  wasserstein,
  type WassersteinOptions,
} from "./wasserstein.js";
