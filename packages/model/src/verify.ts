import { createKey, deriveKey, refuseUnknown } from "@shiftwise/core";
import { nameOf, type RuleName } from "./rules/measure.js";
import { isHard } from "./rules/hard.js";
import { partsOf, type TableModel } from "./table-model.js";
import { isProved } from "./prediction/prove.js";
import { findViolation, type ShownRow } from "./verify/search.js";

export interface VerifiedRule extends RuleName {
  /** `proved` for every row; `measured` if there is no proof, and the search found no violation; or `violated`. */
  readonly status: "proved" | "measured" | "violated";
  /** Whether it should hold for every row: the user did not soften it, and it is of a kind that can be proved. */
  readonly isHard: boolean;
  /** For a violation: two rows that show it, or three for a curvature. */
  readonly rows?: readonly ShownRow[];
}

export interface Verification {
  readonly rules: readonly VerifiedRule[];
  /** False if a hard rule is violated. */
  readonly passed: boolean;
}

/** Proves each of a model's rules from its weights if it can, and searches for rows that break it all the same. */
export function verify(model: TableModel, options: { readonly seed?: number } = {}): Verification {
  const { seed = 0 } = refuseUnknown("verify", options, { seed: true });
  const key = createKey(seed);
  const parts = partsOf(model);
  const rules = parts.rules.map((rule, at): VerifiedRule => {
    const rows = findViolation(parts, rule, deriveKey(key, at));
    const status = rows ? "violated" : isProved(parts, rule) ? "proved" : "measured";
    return { ...nameOf(rule), status, isHard: isHard(rule, parts.rules, parts.fitted.width), ...(rows && { rows }) };
  });
  return { rules, passed: !rules.some(({ status, isHard }) => isHard && status === "violated") };
}
