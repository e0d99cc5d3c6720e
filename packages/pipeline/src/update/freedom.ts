// What a correction may change without breaking a rule.
import type { Feature } from "@shiftwise/core";
import { type BoundRule, isScalable, kindOf, plainDirection } from "@shiftwise/model/parts";
import type { Setup } from "../learners/learner.js";

/** What a correction must know of the model's rules. */
export type Constraints = Pick<Setup, "rules" | "curves" | "classes">;

/**
 * Limits are clamped after a correction, and it leaves ruled columns alone. It knows nothing of a soft limit or of parity, nor
 * can it teach a model a rule that is not among the first `known`.
 */
export const allowsCorrection = (rules: readonly BoundRule[], known = rules.length): boolean =>
  rules.every((rule, at) => rule.isExact || (kindOf(rule).about === "slopes" && at < known));

/** Whether all effects may be multiplied by one number. */
export const allowsGain = ({ rules }: Constraints): boolean =>
  rules.every((rule) => isScalable(kindOf(rule).shape?.(rule) ?? {}));

/** For each feature: 0 if a correction may follow it in any way, 1 or −1 if only up or down, and NaN if not at all. */
export function directionsOf({ rules, curves, classes }: Constraints, features: readonly Feature[]): number[] {
  const ruled = new Set(rules.flatMap((rule) => (kindOf(rule).about === "slopes" ? rule.columns : [])));
  const softly = new Set(rules.flatMap((rule) => (rule.isExact ? [] : rule.columns)));
  return features.map(({ column }, feature) => {
    if (!ruled.has(column)) return 0;
    const curve = curves.find((each) => each.features.length === 1 && each.features[0] === feature);
    return (curve && classes <= 2 && !softly.has(column) && plainDirection(curve)) || NaN;
  });
}
