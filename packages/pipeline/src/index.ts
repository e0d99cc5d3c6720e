export type { Evaluation } from "./prediction/evaluate.js";
export { type FitReport, fitTable, type FitTableOptions } from "./fit-table.js";
export type { AmountPredictions, ClassPredictions, Predictions, PredictOptions } from "./prediction/predict.js";
export { predictionsToCsv, suggestionsToCsv } from "./prediction/csv.js";
export type { Suggestions } from "./prediction/suggest.js";
export type { PosteriorName } from "./posteriors.js";
export type { RuleReport } from "./rules/report.js";
export { loadModel, type LoadOptions, type TableModel } from "./table-model.js";
