// What `@shiftwise/pipeline` builds a model from. These may change in any release.
export {
  type Ageing,
  type Calibration,
  errorOfBlanks,
  type Tilt,
  tiltAt,
  UNCALIBRATED,
  varianceAt,
} from "./doubt/calibration.js";
export { distanceOf, type Familiarity } from "./doubt/familiarity.js";
export { type Amounts, errorOfDistance, errorOfFarValues } from "./doubt/intervals.js";
export type { ColumnRange, ColumnStats } from "./encoding/column-stats.js";
export {
  asEncoded,
  type EncodedRows,
  encodeRows,
  type Encoding,
  pickEncoded,
  type WarnedRows,
} from "./encoding/encode.js";
export { labelledRows } from "./encoding/labelled-rows.js";
export { plainlyTrue } from "./encoding/positive-class.js";
export { EXPOSURE, readRole, type Roles, WEIGHT, withExposure } from "./encoding/roles.js";
export { applyAsinh, applyTransforms, type Asinh, damped, isMissing, type Transform } from "./encoding/transforms.js";
export { scaleOf } from "./encoding/unusual-cells.js";
export { type Cell, type OutputColumn, outputColumns } from "./families/columns.js";
export type { Family, FamilySpec, Predicted, Summary } from "./families/family.js";
export { type Distribution, logScale } from "./distribution/distribution.js";
export { distributionFor, FAMILIES, type FamilyName, familyNamed } from "./families/registry.js";
export type { AmountShape } from "./distribution/shape.js";
export {
  type Fitted,
  meanLocations,
  openFit,
  readsDomains,
  responseOf,
  type StoredFit,
  summarise,
} from "./prediction/fitted.js";
export { type CostTable, decide, readCosts } from "./prediction/decide.js";
export { positiveClass } from "./scores/evaluate.js";
export { encodedChunks } from "./predict-in-chunks.js";
export { inSeenDomain, placesAmong } from "./prediction/by-domain.js";
export type { CalibratedFit, ModelParts, SeenDomains } from "./prediction/parts.js";
export { checkPredictOptions, PREDICT_OPTIONS, predictEncoded, predictRows, signalsOf } from "./prediction/predict.js";
export { type Link, linkedMean, scaledLink } from "./predictors/link.js";
export { withoutFeature } from "./predictors/unread.js";
export { describeNetwork } from "./predictors/read.js";
export { type TreeColumn, treeColumnsOf } from "./predictors/tree-columns.js";
export { forestNamed, type Tail, type TreesDescription } from "./predictors/trees.js";
export { type Terms, termReader } from "./predictors/correction.js";
export { CORRECTION, MOST_MEMBERS, type StoredPredictor } from "./predictors/registry.js";
export { allowsFlat, type Fields, isOnlyMonotone, type RuleKind, type Shape } from "./rules/kind.js";
export { findContradiction, meeting, regionOf } from "./rules/contradiction.js";
export { obstacleTo } from "./rules/hard.js";
export { clampToLimits, isExactLimit } from "./rules/limits.js";
export { ruledFeatures } from "./rules/steps.js";
export { CURVE, type Curve, isScalable, plainDirection } from "./predictors/networks/curves.js";
export { isProved } from "./prediction/prove.js";
export { measureRule, nameOf, type RuleName } from "./rules/measure.js";
export { MAX_GROUPS } from "./rules/parity.js";
export {
  directionOf,
  hasShape,
  ignoredBy,
  isIgnoring,
  kindOf,
  limitsPrediction,
  RULE_KINDS,
  type RuleKindName,
} from "./rules/registry.js";
export { pickRuled, type RuledRows, ruledRows, withRegionFeatures } from "./rules/rows.js";
export {
  type BoundRule,
  type Condition,
  type Firmness,
  isSoftened,
  type Statement,
  type Violation,
} from "./rules/rule.js";
export { describeRegion, rowsInRegion } from "./rules/when.js";
export { amountErrorMemory } from "./monitoring/amount-errors.js";
export {
  binCount,
  binsOf,
  BLANK,
  FIRST_VALUE,
  isOrdered,
  sharesOf,
  STRANGE,
  type WatchedColumn,
  watchedColumns,
} from "./monitoring/bins.js";
export { classErrorMemory, likelyAccuracy } from "./monitoring/class-errors.js";
export {
  type ColumnMemory,
  type ErrorMemory,
  type Memory,
  memoryOf,
  NO_MEMORY,
  type Optimism,
  type SeenRows,
  withMemory,
} from "./monitoring/memory.js";
export { largest, movesBetween, sizeOf } from "./monitoring/moves.js";
export { timeColumnOf, timesIn } from "./monitoring/periods.js";
export { counted, figure, percent } from "./monitoring/wording.js";
export { partsOf, tableModel, toTable } from "./table-model.js";
