export * from "./classifier/index.js";
export type { Samples } from "./samples.js";
