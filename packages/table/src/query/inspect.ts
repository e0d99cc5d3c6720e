import type { Warning } from "@shiftwise/core";
import { checkTypedColumns } from "../table/given-types.js";
import { readSharedColumn } from "./shared-column.js";
import type { Table } from "../table/table.js";

/** `text` is of values that seldom repeat, such as identifiers. Dates are in ISO 8601, and categories commonest first. */
export type ColumnSummary = { readonly name: string; readonly missing: number } & (
  | { readonly type: "number"; readonly mean: number; readonly min: number; readonly max: number }
  | { readonly type: "date"; readonly min: string; readonly max: string }
  | { readonly type: "boolean"; readonly trueShare: number }
  | { readonly type: "category"; readonly distinct: number; readonly commonest: readonly string[] }
  | { readonly type: "text"; readonly distinct: number }
  | { readonly type: "empty" }
);

export interface TableSummary {
  readonly rows: number;
  readonly columns: readonly ColumnSummary[];
  readonly warnings: readonly Warning[];
}

const CATEGORIES_LISTED = 5;
const MILLISECONDS_PER_DAY = 86_400_000;

const isoDate = (days: number): string =>
  new Date(Math.round(days * MILLISECONDS_PER_DAY)).toISOString().replace("T00:00:00.000Z", "");

function summarise(table: Table, name: string, warnings: Warning[]): ColumnSummary {
  const { type, values, categories, warnings: own } = readSharedColumn([table], name);
  warnings.push(...own);
  let [count, sum, min, max] = [0, 0, Infinity, -Infinity];
  for (const value of values[0]!) {
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  const missing = table.rows - count;
  if (count === 0) return { name, type: "empty", missing };
  if (type === "number") return { name, type, missing, mean: sum / count, min, max };
  if (type === "date") return { name, type, missing, min: isoDate(min), max: isoDate(max) };
  if (type === "boolean") return { name, type, missing, trueShare: sum / count };
  if (type === "text") return { name, type, missing, distinct: max + 1 };
  return { name, type, missing, distinct: max + 1, commonest: categories.slice(0, CATEGORIES_LISTED) };
}

/** How each column is read. What would stop an encoder, such as a word among numbers, is an error here too. */
export function inspectTable(table: Table): TableSummary {
  checkTypedColumns(table);
  const warnings = [...table.warnings];
  return { rows: table.rows, columns: table.columns.map((name) => summarise(table, name, warnings)), warnings };
}
