export { fitTrees, type FittedTrees, growTrees } from "./fit.js";
export { type Forest, type Trend, trendsOf } from "./forest/index.js";
export { huber, squaredError, tweedie } from "./losses/amounts.js";
export { logLoss } from "./losses/classes.js";
export type { Loss } from "./losses/loss.js";
export type { MonotoneRule, TreeOptions, TreeRows } from "./options.js";
export { predictTrees, type TreePredictions } from "./predict.js";
