export { checkOutput, readKnowledge, readModel, writeOutput } from "./files.js";
