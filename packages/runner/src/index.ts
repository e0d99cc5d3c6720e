export { inProcess } from "./in-process.js";
export type { Handlers, Job, JobContext, Runner, RunOptions } from "./runner.js";
