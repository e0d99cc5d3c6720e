import { bounds } from "./bounds.js";
import { ignore } from "./ignore.js";
import type { RuleKind } from "./kind.js";
import { monotone } from "./monotone.js";
import { parity } from "./parity.js";
import type { BoundRule } from "./rule.js";
import { when } from "./when.js";

export const RULE_KINDS = {
  increasing: monotone("increasing"),
  decreasing: monotone("decreasing"),
  ignore,
  parity,
  bounds,
  when,
};

export type RuleKindName = keyof typeof RULE_KINDS;

interface OfKind {
  readonly kind: string;
}

export const kindOf = ({ kind }: OfKind): RuleKind => RULE_KINDS[kind as RuleKindName] as RuleKind;

export const isMonotone = (rule: OfKind): boolean => Boolean(kindOf(rule).direction);
export const isIgnoring = (rule: OfKind): boolean => kindOf(rule).direction === 0;
export const limitsPrediction = (rule: OfKind): boolean => kindOf(rule).about === "limits";

/** The columns that some rule says to ignore. */
export const ignoredBy = (rules: readonly BoundRule[]): Set<string> =>
  new Set(rules.filter(isIgnoring).flatMap(({ columns }) => columns));
