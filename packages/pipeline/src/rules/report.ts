import type { Warning } from "@shiftwise/core";
import { type BoundRule, kindOf, type RuleName } from "@shiftwise/model/parts";
import type { Violation } from "@shiftwise/nn";

/** How well the fitted model keeps one rule. For `parity`, `mean` is the largest gap between two groups. */
export interface RuleReport extends RuleName {
  /** `proved` for every row, or only `measured` on these. */
  readonly status: "proved" | "measured";
  readonly source: Violation;
  readonly target?: Violation;
  /** True if the training labels lean against the rule. */
  readonly opposed: boolean;
}

/** Above this share of rows, or twice the share that its entry accepts, a rule has not held. */
const BROKEN_SHARE = 0.05;

export function ruleWarnings(
  { kind, accept = 0 }: BoundRule,
  { rule, source, target, opposed }: RuleReport,
): Warning[] {
  const isGap = kindOf({ kind }).about === "groups";
  const worst = target && target.share > source.share ? target : source;
  const opposes = {
    code: "DATA_OPPOSES_RULE",
    message:
      `The data opposes the rule "${rule}": the training labels lean against it, so keeping it costs accuracy on ` +
      "rows like them. Check the rule and the data.",
  };
  const how = isGap ? `with a gap of ${worst.mean.toPrecision(2)}` : `on ${(100 * worst.share).toFixed(1)}% of rows`;
  const broken = {
    code: "RULE_VIOLATED",
    message: `The model breaks the rule "${rule}" ${how}. Raise its "strength", or look for a rule that contradicts it.`,
  };
  const allowed = Math.max(BROKEN_SHARE, isGap ? 0 : 2 * accept);
  return [...(opposed ? [opposes] : []), ...(worst.share > allowed ? [broken] : [])];
}
