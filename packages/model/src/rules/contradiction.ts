import { matchCells, tableFromRecords } from "@shiftwise/table";
import { limitsOf } from "./limits.js";
import type { BoundRule, Condition } from "./rule.js";

/** Limits that no prediction can meet together, and the cells of a row to which they all apply. */
export interface Contradiction {
  readonly rules: readonly BoundRule[];
  readonly cells: Readonly<Record<string, string>>;
}

/** The search gives up after this many sets of rules. Only limits on very many classes come near it. */
const MOST_TRIED = 100_000;
const ROUNDING = 1e-12;

export const regionOf = ({ reach, conditions }: BoundRule): readonly Condition[] => reach ?? conditions ?? [];

export const valuesIn = ({ min, max, in: listed = [] }: Condition): string[] =>
  [min, max, ...listed].filter((value) => value !== undefined);

/** `[values]`: 1 for each that meets the condition. */
export const meeting = (values: readonly string[], { column, ...condition }: Condition): Float64Array =>
  matchCells(
    tableFromRecords(
      values.map((value) => ({ value })),
      "The rules",
    ),
    "value",
    condition,
  );

function isFeasible(rules: readonly BoundRule[], width: number): boolean {
  const { min, max } = limitsOf(rules, width);
  const total = (ends: Float64Array): number => ends.reduce((sum, end) => sum + end, 0);
  const sumsToOne = width === 1 || (total(min) <= 1 + ROUNDING && total(max) >= 1 - ROUNDING);
  return sumsToOne && min.every((least, at) => least <= max[at]!);
}

/**
 * Looks for a row, real or not, on which some of these limits cannot hold together. If regions overlap at all, they do so
 * at values that the rules name, so only those are tried.
 */
export function findContradiction(rules: readonly BoundRule[], width: number): Contradiction | "unknown" | undefined {
  if (isFeasible(rules, width)) return undefined;
  const named = new Map<string, string[]>();
  for (const condition of rules.flatMap(regionOf))
    named.set(condition.column, [...new Set([...(named.get(condition.column) ?? []), ...valuesIn(condition)])]);
  const allowed = rules.map((rule) =>
    regionOf(rule)
      .filter((condition) => valuesIn(condition).length > 0)
      .map((condition): [string, Set<string>] => {
        const values = named.get(condition.column)!;
        const meets = meeting(values, condition);
        return [condition.column, new Set(values.filter((_, at) => meets[at] === 1))];
      }),
  );
  // An amount or one of two classes fails by a pair, and more classes by at most one rule for each.
  const most = Math.max(2, width);
  let tried = 0;

  function extend(
    chosen: readonly BoundRule[],
    from: number,
    values: ReadonlyMap<string, string[]>,
  ): Contradiction | undefined {
    if (!isFeasible(chosen, width))
      return { rules: chosen, cells: Object.fromEntries([...values].map(([column, left]) => [column, left[0]!])) };
    for (let at = from; at < rules.length && chosen.length < most && ++tried <= MOST_TRIED; at++) {
      const left = new Map(values);
      for (const [column, met] of allowed[at]!)
        left.set(
          column,
          (left.get(column) ?? named.get(column)!).filter((value) => met.has(value)),
        );
      const found =
        [...left.values()].every(({ length }) => length > 0) && extend([...chosen, rules[at]!], at + 1, left);
      if (found) return found;
    }
    return undefined;
  }
  const found = extend([], 0, new Map());
  if (!found) return tried > MOST_TRIED ? "unknown" : undefined;
  // Rules that were only met on the way are left out.
  const needed = found.rules.reduce((kept, rule) => {
    const others = kept.filter((other) => other !== rule);
    return isFeasible(others, width) ? kept : others;
  }, found.rules);
  return { ...found, rules: needed };
}
