import type { Warning } from "@shiftwise/core";
import { groupCells, type Table } from "@shiftwise/datasets";
import { type BoundRule, type Condition, describeRegion, kindOf, rowsInRegion } from "@shiftwise/model/parts";
import { counted } from "../wording/words.js";

/** The mean of fewer rows than this says little of the group that they come from. */
const LEAST_IN_GROUP = 20;

type Tables = readonly [source: Table, target: Table | undefined];

const isMet = (conditions: readonly Condition[], tables: Tables): boolean =>
  tables.some((table) => table && rowsInRegion(table, conditions).includes(1));

/** What to tell the user, if no row is in the region. */
export const emptyRegion = (conditions: readonly Condition[], tables: Tables): string | undefined =>
  isMet(conditions, tables) ? undefined : `no row has ${describeRegion(conditions)}. Check the values and their units`;

/** Warns of the parts of a rule that few rows or none meet: a small group, its region, or a listed value. */
export function fewRowsWarnings(
  { kind, columns: [column], conditions = [] }: BoundRule,
  place: string,
  tables: Tables,
): Warning[] {
  if (kindOf({ kind }).about === "groups") {
    const { ids, groups } = groupCells(tables[0], column!);
    const sizes = new Array<number>(groups).fill(0);
    for (const id of ids) if (id >= 0) sizes[id]!++;
    const least = Math.min(...sizes);
    const message =
      `${place}: a group of "${column}" has only ${counted(least, "row")}, so its gap on new rows may remain. ` +
      "Merge the small groups, or give more rows.";
    return least < LEAST_IN_GROUP ? [{ code: "SMALL_GROUP", message }] : [];
  }
  const lacking = conditions.length > 0 && emptyRegion(conditions, tables);
  if (lacking) return [{ code: "RULE_UNUSED", message: `${place} is kept for new rows, but so far ${lacking}.` }];
  return conditions.flatMap(({ column, in: values = [] }) =>
    values
      .filter((value) => !isMet([{ column, in: [value] }], tables))
      .map((value) => ({
        code: "RULE_UNUSED",
        message: `${place} lists "${value}", which no row has in "${column}". Check its spelling.`,
      })),
  );
}
