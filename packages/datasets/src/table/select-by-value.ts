import { InputError } from "@shiftwise/core";
import { booleanValue, readBooleans } from "../cells/boolean-column.js";
import { readDates } from "../cells/date-column.js";
import { type MissingCells, missingCells } from "../cells/missing.js";
import { isBinary, type TypedColumn, typeColumn } from "../encode/column-type.js";
import { quote } from "../messages.js";
import { valueKey } from "../spelling.js";
import { aboutColumn, type Column, columnNamed } from "./columns.js";
import type { Table } from "./table.js";

/** Limits, both included, and a list of values. Numbers have a decimal point, and dates are as 2024-12-31. */
export interface CellCondition {
  readonly min?: string;
  readonly max?: string;
  readonly in?: readonly string[];
}

/** Each cell as what it means, so that `1.0` equals `1` and `Yes` equals `true`. Missing cells are `undefined`. */
function meanings(column: Column, typed: TypedColumn, missing: MissingCells): (number | string | undefined)[] {
  if (typed.type === "text") return column.cells.map((cell) => (missing.inText(cell) ? undefined : valueKey(cell)));
  return Array.from(typed.values, (value) => (Number.isNaN(value) ? undefined : value));
}

function meaningOf(text: string, column: Column, typed: TypedColumn, missing: MissingCells): number | string {
  const { type } = typed;
  if (type === "text") return valueKey(text);
  if (isBinary(typed) && booleanValue(text) !== undefined) return booleanValue(text)!;
  const alone = { ...column, cells: [text] };
  const read = type === "date" ? readDates : readBooleans;
  const value = type === "number" ? Number(text) : read(alone, missing).values[0]!;
  if (Number.isFinite(value) && (type !== "date" || /^\d{4}/.test(text))) return value;
  const example = { number: "numbers, such as 4.5", date: "dates, such as 2024-12-31", boolean: "yes and no" }[type];
  throw new InputError(
    "BAD_CONDITION",
    `${aboutColumn(column)} holds ${example}, so it cannot be compared with ${quote(text)}.`,
  );
}

/** `[rows]`: 1 where a column's cell meets the condition, 0 where it does not, and NaN where it is missing. */
export function matchCells(table: Table, name: string, condition: CellCondition): Float64Array {
  const column = columnNamed(table, name);
  const missing = missingCells(table.notation.missing);
  const typed = typeColumn(column, missing, []);
  const cells = meanings(column, typed, missing);
  if (
    typed.type === "text" &&
    (condition.min ?? condition.max) !== undefined &&
    cells.some((cell) => cell !== undefined)
  )
    throw new InputError(
      "BAD_CONDITION",
      `${aboutColumn(column)} holds categories, which have no min or max. List the values instead.`,
    );
  const parse = (text: string): number | string => meaningOf(text, column, typed, missing);
  const [min, max] = [condition.min, condition.max].map((end) => (end === undefined ? undefined : parse(end)));
  const among = condition.in && new Set(condition.in.map(parse));
  return Float64Array.from(cells, (cell) =>
    cell === undefined ? NaN : Number(cell >= (min ?? cell) && cell <= (max ?? cell) && (among?.has(cell) ?? true)),
  );
}

/**
 * Numbers a column's different values from 0, in the order in which they appear. A missing cell is NaN.
 * Give the chunks of one table the same `known`, empty at first, and they share their numbers.
 */
export function groupCells(
  table: Table,
  name: string,
  known = new Map<number | string, number>(),
): { ids: Float64Array; groups: number } {
  const column = columnNamed(table, name);
  const missing = missingCells(table.notation.missing);
  const ids = Float64Array.from(meanings(column, typeColumn(column, missing, []), missing), (cell) => {
    if (cell === undefined) return NaN;
    if (!known.has(cell)) known.set(cell, known.size);
    return known.get(cell)!;
  });
  return { ids, groups: known.size };
}
