export type { Lists } from "./inputs.js";
export { mmd, type Mmd, type MmdOptions, mmdTest, type MmdTestOptions } from "./mmd.js";
export { countsTest } from "./two-sample/counts.js";
export { kolmogorovSmirnov } from "./two-sample/kolmogorov-smirnov.js";
export type { TestResult } from "./two-sample/tails.js";
export { welchTest } from "./two-sample/welch.js";
