import { createKey, deriveKey, type Feature, type Matrix, permutation } from "@shiftwise/core";
import type { Response } from "./kind.js";
import { clampToLimits, isExactLimit } from "./limits.js";
import { kindOf, type RuleKindName } from "./registry.js";
import { pickRuled, type RuledRows } from "./rows.js";
import type { BoundRule, Violation } from "./rule.js";

export interface RuleName {
  readonly rule: string;
  readonly kind: RuleKindName;
}

export const nameOf = ({ label, kind }: BoundRule): RuleName => ({ rule: label, kind: kind as RuleKindName });

/** A gap between groups needs more rows to measure than a share of rows does. */
const MEASURED_ROWS = { groups: 20_000, limits: 1000, slopes: 1000 };

/** Checks a rule on a fixed sample of the rows to which it applies. Means are clamped to the exact limits of `rules`. */
export function measureRule(
  free: Response,
  rule: BoundRule,
  rows: RuledRows & {
    readonly features: readonly Feature[];
    readonly rules?: readonly BoundRule[];
    readonly isProved?: boolean;
  },
): Violation {
  const kind = kindOf(rule);
  const key = createKey(0);
  const marks = rows.columns[rule.label];
  const applies = (row: number): boolean => !marks || (rule.conditions ? marks[row] === 1 : marks[row]! >= 0);
  const applicable = permutation(key, rows.x.rows).filter(applies);
  const unmeasured = { rows: 0, mean: 0, share: 0 };
  if (applicable.length === 0) return unmeasured;
  if (rows.isProved) return { rows: applicable.length, mean: 0, share: 0 };
  const { x, columns } = pickRuled(rows, applicable.subarray(0, MEASURED_ROWS[kind.about]));
  const sample = { x, features: rows.features, marks: columns[rule.label], key: deriveKey(key, "check") };
  const inUnits = (limit?: number): number | undefined => (limit === undefined ? limit : free.standardise(limit));
  const limits = (rows.rules ?? [])
    .filter(isExactLimit)
    .map((each) => ({ ...each, min: inUnits(each.min), max: inUnits(each.max) }));
  const response = { ...free, means: (some: Matrix) => clampToLimits(limits, columns, free.means(some)) };
  const found = kind.check(rule, response, sample);
  return found ? { ...found, rows: applicable.length } : unmeasured;
}

/** How far a rule is broken, as part of a sentence. `of` names the rows: "training rows". */
export function describeViolation(kind: RuleKindName, { rows, mean, share }: Violation, of: string): string {
  const described = kindOf({ kind });
  if (described.about === "groups")
    return rows === 0
      ? `no two groups to compare among the ${of}`
      : `a gap of ${mean.toFixed(3)} between groups of ${of}`;
  if (rows === 0) return `it applies to no ${of}`;
  const region = `the ${rows} ${rows === 1 ? of.replace(/\brows\b/, "row") : of} in its region`;
  return `violation on ${(100 * share).toFixed(1)}% of ${described.marks ? region : of}`;
}

/** The words that `fit`, `evaluate`, the report and `verify` all use for a rule that holds by construction. */
export const PROVED = "proved for every row";
