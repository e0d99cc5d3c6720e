export { LEAST_PROBABILITY } from "@shiftwise/core";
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
export { brierScore, logLoss, setCoverage } from "./class-scores.js";
export { type ClassificationUncertainty, classificationUncertainty } from "./classification.js";
export {
  calibrateScores,
  type CalibrationOptions,
  type ConformalCalibration,
  type ConformalOptions,
  type ConformalThresholds,
  conformalThresholds,
  thresholdCurve,
} from "./conformal.js";
export {
  type BaseIntervals,
  calibrateIntervals,
  type ConformalIntervals,
  conformalIntervals,
  type IntervalCalibration,
  intervalsFromJson,
  type IntervalsJson,
  intervalsToJson,
} from "./conformal-intervals.js";
export {
  calibrateSets,
  type ConformalSets,
  conformalSets,
  type SetCalibration,
  type SetScore,
} from "./conformal-sets.js";
export { credibleInterval } from "./credible-interval.js";
export { credibleSets } from "./credible-sets.js";
export { type Detector, type DetectorOptions, fitDetector, restoreDetector, type Signals } from "./detector.js";
export { LEAST_ROWS_PER_CENTRE } from "./centres.js";
export { type Distance, type DistanceOptions, fitDistance, restoreDistance } from "./distance.js";
export type { Intervals, IntervalsLike } from "./intervals.js";
export type { GaussianMixture } from "./mixture.js";
export { auroc, averagePrecision, type RiskCoverageCurve, riskCoverageCurve } from "./ranking.js";
export { logDensity, type RegressionUncertainty, regressionUncertainty } from "./regression.js";
export {
  crps,
  intervalCoverage,
  type IntervalReliability,
  intervalReliability,
  intervalScore,
} from "./regression-scores.js";
export { softmaxRows } from "./softmax.js";
export { applySpread, fitSpread } from "./spread.js";
export { applyTemperature, fitTemperature } from "./temperature.js";
