export { createProgram } from "./create-program.js";
export type { InputSpec, Program, ProgramOptions, Step } from "./program.js";
