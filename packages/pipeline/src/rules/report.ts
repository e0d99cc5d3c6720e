import { createKey, permutation, type Warning } from "@shiftwise/core";
import type { Model, Violation } from "@shiftwise/nn";
import type { BoundRule } from "./bind.js";
import { pickRows } from "../inputs/rows.js";
import type { RuledRows } from "./columns.js";
import { lossOf } from "./terms.js";

export interface RuleName {
  readonly rule: string;
  readonly kind: BoundRule["kind"];
}

/** How well the fitted model keeps one rule. For `parity`, `mean` is the largest gap between two groups. */
export interface RuleReport extends RuleName {
  readonly source: Violation;
  readonly target?: Violation;
  /** True if the training labels lean against the rule. */
  readonly opposed: boolean;
}

/** A gap between groups needs more rows to measure than a share of rows does. */
const MEASURED_ROWS = { parity: 20_000, other: 1000 };
/** Above this share of rows, or twice the share that its entry accepts, a rule has not held. */
const BROKEN_SHARE = 0.05;

/** Measured on a fixed sample of the rows to which the rule applies. */
export async function measureRule(model: Model, rule: BoundRule, rows: RuledRows, draws?: number): Promise<Violation> {
  const marks = rows.columns[rule.label];
  const applies = (row: number): boolean => !marks || (rule.kind === "when" ? marks[row] === 1 : marks[row]! >= 0);
  const applicable = permutation(createKey(0), rows.x.rows).filter(applies);
  if (applicable.length === 0) return { rows: 0, mean: 0, share: 0 };
  const sample = pickRows(rows, applicable.subarray(0, MEASURED_ROWS[rule.kind === "parity" ? "parity" : "other"]));
  return { ...(await model.violation(lossOf(rule, [sample]), sample, { draws })), rows: applicable.length };
}

export function ruleWarnings(
  { kind, accept = 0 }: BoundRule,
  { rule, source, target, opposed }: RuleReport,
): Warning[] {
  const worst = target && target.share > source.share ? target : source;
  const opposes = {
    code: "DATA_OPPOSES_RULE",
    message:
      `The data opposes the rule "${rule}": the training labels lean against it, so keeping it costs accuracy on ` +
      "rows like them. Check the rule and the data.",
  };
  const how =
    kind === "parity" ? `with a gap of ${worst.mean.toPrecision(2)}` : `on ${(100 * worst.share).toFixed(1)}% of rows`;
  const broken = {
    code: "RULE_VIOLATED",
    message: `The model breaks the rule "${rule}" ${how}. Raise its "strength", or look for a rule that contradicts it.`,
  };
  const allowed = Math.max(BROKEN_SHARE, kind === "parity" ? 0 : 2 * accept);
  return [...(opposed ? [opposes] : []), ...(worst.share > allowed ? [broken] : [])];
}
