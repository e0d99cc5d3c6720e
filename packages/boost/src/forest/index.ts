// All that using fitted trees needs.
export { type Cell, type Forest, type Links, linksOf } from "./forest.js";
export { scorerOf } from "./scorer.js";
export { type Players, shapleyValues } from "./shapley.js";
export { type Trend, trendsOf } from "./steps.js";
