import { matchCells, matchName, type Table } from "@shiftwise/table";
import { bounds, describeLimits } from "./bounds.js";
import type { RuleKind } from "./kind.js";
import type { Condition } from "./rule.js";

/** `[rows]`, 0 or 1. It reads the cells as written, in float64, so that no limit is blurred. */
export function rowsInRegion(table: Table, conditions: readonly Condition[]): Float64Array {
  const inside = new Float64Array(table.rows).fill(1);
  for (const { column, ...condition } of conditions) {
    if (matchName(table.columns, column) === undefined) return inside.fill(0);
    matchCells(table, column, condition).forEach((matches, row) => (inside[row]! *= matches || 0));
  }
  return inside;
}

export function describeRegion(conditions: readonly Condition[]): string {
  const each = conditions.map((condition) => [condition.column, describeLimits(condition), condition.in?.join(" or ")]);
  return each.map((words) => words.filter(Boolean).join(" ")).join(" and ");
}

/** `when: { lactate: { min: 4 } }` with `then: { min: 0.5 }`: `bounds` for the rows in a region. */
export const when: RuleKind<{ when: "region"; then: "limits" }> = {
  keys: { when: "region", then: "limits" },
  about: "limits",
  parse: (entry) => [{ columns: entry.when.map(({ column }) => column), conditions: entry.when, ...entry.then }],
  describe: (rule) => `when ${describeRegion(rule.conditions!)}, then ${describeLimits(rule)}`,
  marks: ({ reach, conditions }, table) => rowsInRegion(table, reach ?? conditions!),
  loss: ({ label, output, min, max }, losses, { margin }) => ({
    loss: losses.when({ [label]: { min: 1 } }, { output, min, max, margin }),
    rows: 64,
  }),
  check: (...given) => bounds.check(...given),
};
