export { suggestionsToCsv } from "../output/csv.js";
export { type CheckpointFile, checkpointFile } from "./checkpoint-file.js";
export { type ExplainedFile, explainFile, type ExplainFileOptions } from "./explain-file.js";
export { checkOutput, readCosts, readKnowledge, readModel, writeOutput } from "./files.js";
export { predictFile, type PredictFileOptions } from "./predict-file.js";
export { openRunner, type RunnerOptions, serveFits } from "./runners.js";
