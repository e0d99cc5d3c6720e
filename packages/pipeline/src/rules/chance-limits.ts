import { upTo } from "@shiftwise/core/statistics";
import { type BoundRule, isFirmBound } from "@shiftwise/model/parts";
import type { ChanceLimits, Task } from "@shiftwise/nn";
import { taskOf } from "../tasks/registry.js";

interface Ruled {
  readonly task: Task;
  readonly classes: number;
  readonly rules: readonly BoundRule[];
  /** For each rule, whether it contradicts another. */
  readonly conflicting: readonly boolean[];
}

/** The likelihood keeps its limits only to within half of this. */
const INSET = 2e-4;

/**
 * The `bounds` on classes that the likelihood keeps by cutting off, and the rules that are left to be `trained`. Few
 * rows cannot teach a network to level off at a limit, so as a term a bound would be met by flattening the whole fit.
 */
export function chanceLimits({ task, classes, rules, conflicting }: Ruled): {
  limits?: ChanceLimits;
  trained: readonly BoundRule[];
} {
  const firm = rules.filter((rule, at) => isFirmBound(rule) && !conflicting[at]);
  if (!taskOf({ task }).cutsOff || firm.length === 0) return { trained: rules };
  const about = (output: number): BoundRule[] => firm.filter((rule) => rule.output === output);
  const min = upTo(classes).map((at) => Math.max(0, ...about(at).map(({ min = 0 }) => (min > 0 ? min + INSET : 0))));
  const max = upTo(classes).map((at) => Math.min(1, ...about(at).map(({ max = 1 }) => (max < 1 ? max - INSET : 1))));
  const total = (ends: readonly number[]): number => ends.reduce((sum, end) => sum + end, 0);
  const hasRoom = min.every((least, at) => least <= max[at]!) && total(min) <= 1 && total(max) >= 1;
  return hasRoom ? { limits: { min, max }, trained: rules.filter((rule) => !firm.includes(rule)) } : { trained: rules };
}
