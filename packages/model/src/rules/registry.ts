import { bounds } from "./bounds.js";
import { curvature } from "./curvature.js";
import { ignore } from "./ignore.js";
import { irrelevant } from "./irrelevant.js";
import type { RuleKind } from "./kind.js";
import { monotone } from "./monotone.js";
import { parity } from "./parity.js";
import type { BoundRule } from "./rule.js";
import { slope } from "./slope.js";
import { when } from "./when.js";

export const RULE_KINDS = {
  increasing: monotone("increasing"),
  decreasing: monotone("decreasing"),
  convex: curvature("convex"),
  concave: curvature("concave"),
  slope,
  ignore,
  irrelevant,
  parity,
  bounds,
  when,
};

export type RuleKindName = keyof typeof RULE_KINDS;

interface OfKind {
  readonly kind: string;
}

export const kindOf = ({ kind }: OfKind): RuleKind => RULE_KINDS[kind as RuleKindName];

export const hasShape = (rule: OfKind): boolean => kindOf(rule).shape !== undefined;
export const isIgnoring = (rule: OfKind): boolean => kindOf(rule).about === "slopes" && !hasShape(rule);

/** 1 if the prediction may only rise with the rule's column, -1 if it may only fall, and otherwise 0. */
export function directionOf(rule: BoundRule): number {
  const { min = -Infinity, max = Infinity } = kindOf(rule).shape?.(rule) ?? {};
  return min >= 0 ? 1 : max <= 0 ? -1 : 0;
}

export const limitsPrediction = (rule: OfKind): boolean => kindOf(rule).about === "limits";

/** The columns that some rule says to ignore. */
export const ignoredBy = (rules: readonly BoundRule[]): Set<string> =>
  new Set(rules.filter(isIgnoring).flatMap(({ columns }) => columns));
