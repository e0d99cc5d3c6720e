export { inspectModel, type ModelSummary } from "./inspect.js";
export type { Evaluation } from "./prediction/evaluate.js";
export type { AmountPredictions, ClassPredictions, Predictions, PredictOptions } from "./prediction/predict.js";
export type { AmountPrediction, ClassPrediction, Prediction } from "./prediction/records.js";
export type { Suggestions } from "./prediction/suggest.js";
export { type PredictedChunk, predictInChunks } from "./predict-in-chunks.js";
export { describeViolation } from "./rules/measure.js";
export { loadModel, type LoadOptions, type Row, type Rows, type TableModel } from "./table-model.js";
