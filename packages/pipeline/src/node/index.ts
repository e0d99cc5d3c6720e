export { type CheckpointFile, checkpointFile } from "./checkpoint-file.js";
export { checkOutput, readKnowledge, readModel, writeOutput } from "./files.js";
