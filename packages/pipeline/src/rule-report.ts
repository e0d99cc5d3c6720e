import type { Matrix, Warning } from "@shiftwise/core";
import type { Model, Violation } from "@shiftwise/nn";
import { type Evidence, findOpposed } from "./opposition.js";
import { type BoundRule, lossOf } from "./rules.js";

/** How well the fitted model keeps one rule. */
export interface RuleReport {
  readonly rule: string;
  readonly source: Violation;
  readonly target?: Violation;
  /** True if the training labels lean against the rule. */
  readonly opposed: boolean;
}

/** Above this share of rows, a rule of the default strength or more has not held. */
const ACCEPTED_SHARE = 0.05;

export async function reportRules(
  model: Model,
  rules: readonly BoundRule[],
  evidence: Evidence & { readonly target?: Matrix },
): Promise<RuleReport[]> {
  const opposed = await findOpposed(model, rules, evidence);
  const reports: RuleReport[] = [];
  for (const rule of rules) {
    const loss = lossOf(rule);
    reports.push({
      rule: rule.label,
      source: await model.violation(loss, { x: evidence.x }),
      ...(evidence.target && { target: await model.violation(loss, { x: evidence.target }) }),
      opposed: opposed.has(rule),
    });
  }
  return reports;
}

export function ruleWarnings(reports: readonly RuleReport[]): Warning[] {
  return reports.flatMap(({ rule, source, target, opposed }): Warning[] => {
    const worst = Math.max(source.share, target?.share ?? 0);
    const opposes = {
      code: "DATA_OPPOSES_RULE",
      message:
        `The data opposes the rule "${rule}": the training labels lean against it, so keeping it costs accuracy on ` +
        "rows like them. Check the rule and the column.",
    };
    const broken = {
      code: "RULE_VIOLATED",
      message:
        `The model breaks the rule "${rule}" on ${(100 * worst).toFixed(1)}% of rows. ` +
        'Raise its "strength", or look for a rule that contradicts it.',
    };
    return [...(opposed ? [opposes] : []), ...(worst > ACCEPTED_SHARE ? [broken] : [])];
  });
}
