export { type DomainLoss, type Hypothesis, obey, type ObeyOptions } from "@shiftwise/nn";
export type { Column } from "./features.js";
export { lossFromSpec, termFromSpec } from "./from-spec.js";
export { ignore, type Ignored, type IgnoreOptions } from "./ignore.js";
export { parseKnowledge, type Rule, type RuleEntry } from "./knowledge-file.js";
export { decreasing, increasing, type MonotoneOptions } from "./monotone.js";
