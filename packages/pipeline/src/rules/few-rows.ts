import type { Warning } from "@shiftwise/core";
import { groupCells, type Table } from "@shiftwise/datasets";
import { type BoundRule, kindOf, rowsInRegion } from "@shiftwise/model/parts";

/** The mean of fewer rows than this says little of the group that they come from. */
const LEAST_IN_GROUP = 20;

/** Warns of the parts of a rule that few rows or none meet: a small group, or a listed value that never occurs. */
export function fewRowsWarnings(
  { kind, columns: [column], conditions = [] }: BoundRule,
  place: string,
  tables: readonly [source: Table, target: Table | undefined],
): Warning[] {
  if (kindOf({ kind }).about === "groups") {
    const { ids, groups } = groupCells(tables[0], column!);
    const sizes = new Array<number>(groups).fill(0);
    for (const id of ids) if (id >= 0) sizes[id]!++;
    const least = Math.min(...sizes);
    const message =
      `${place}: a group of "${column}" has only ${least} rows, so its gap on new rows may remain. ` +
      "Merge the small groups, or give more rows.";
    return least < LEAST_IN_GROUP ? [{ code: "SMALL_GROUP", message }] : [];
  }
  return conditions.flatMap(({ column, in: values = [] }) =>
    values
      .filter((value) => !tables.some((table) => table && rowsInRegion(table, [{ column, in: [value] }]).includes(1)))
      .map((value) => ({
        code: "RULE_UNUSED",
        message: `${place} lists "${value}", which no row has in "${column}". Check its spelling.`,
      })),
  );
}
