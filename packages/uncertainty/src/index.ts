export { type AcquisitionRule, acquisitionScores, DEFAULT_ACQUISITION } from "./acquisition.js";
export { type BatchOptions, sampleBatch, selectBatch } from "./batch.js";
export {
  type BinOptions,
  classwiseCalibrationError,
  positiveClassCalibrationError,
  positiveClassReliability,
  type ReliabilityBin,
  type ReliabilityCurve,
  topLabelCalibrationError,
  topLabelReliability,
} from "./calibration-error.js";
export { brierScore, logLoss } from "./class-scores.js";
export { type ClassificationUncertainty, classificationUncertainty } from "./classification.js";
export { credibleInterval, type Intervals } from "./credible-interval.js";
export { credibleSets } from "./credible-sets.js";
export { type Detector, type DetectorOptions, fitDetector, restoreDetector, type Signals } from "./detector.js";
export { type Distance, type DistanceOptions, fitDistance, restoreDistance } from "./distance.js";
export type { GaussianMixture } from "./mixture.js";
export { auroc, averagePrecision, type RiskCoverageCurve, riskCoverageCurve } from "./ranking.js";
export { logDensity, type RegressionUncertainty, regressionUncertainty } from "./regression.js";
