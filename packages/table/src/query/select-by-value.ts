import { InputError } from "@shiftwise/core";
import { booleanValue, readBooleans } from "../cells/boolean-column.js";
import { readDates } from "../cells/date-column.js";
import { type MissingCells, missingCells } from "../cells/missing.js";
import { missingAmong } from "../cells/na-code.js";
import { categoryFinder, categoryKey } from "../cells/same-category.js";
import { sameNumber, withoutWidening } from "../cells/same-number.js";
import { remembering, tallyText } from "../cells/tally.js";
import { isBinary, type TypedColumn, typeColumn } from "../cells/column-type.js";
import { quote } from "../table/messages.js";
import { aboutColumn, type Column, columnNamed, notationOf, withNotation } from "../table/columns.js";
import type { Table } from "../table/table.js";

/**
 * Limits, both included, and a list of values. Numbers have a decimal point, and dates are as 2024-12-31. A date with no
 * time means the whole day.
 */
export interface CellCondition {
  readonly min?: string;
  readonly max?: string;
  readonly in?: readonly string[];
}

type ValueColumn = Exclude<TypedColumn, { type: "text" }>;

function meaningOf(text: string, column: Column, typed: ValueColumn, missing: MissingCells): number {
  const { type } = typed;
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

function matchValues(
  column: Column,
  typed: ValueColumn,
  condition: CellCondition,
  missing: MissingCells,
): Float64Array {
  const parse = (text: string): number => meaningOf(text, column, typed, missing);
  const [min, max] = [condition.min, condition.max].map((end) => (end === undefined ? undefined : parse(end)));
  const isSame = typed.type === "number" ? sameNumber : (first: number, second: number) => first === second;
  const isDay = (text = ":"): boolean => typed.type === "date" && !text.includes(":");
  const days = new Set(condition.in?.filter(isDay).map(parse));
  const endsWithDay = isDay(condition.max);
  // Numbers that are the same have the same float32.
  const among = new Map<number, number[]>();
  for (const value of condition.in?.map(parse) ?? [])
    (among.get(Math.fround(value)) ?? among.set(Math.fround(value), []).get(Math.fround(value))!).push(value);
  const meets = (cell: number): boolean =>
    (min === undefined || cell > min || isSame(cell, min)) &&
    (max === undefined || cell < max || isSame(endsWithDay ? Math.floor(cell) : cell, max)) &&
    (!condition.in ||
      days.has(Math.floor(cell)) ||
      (among.get(Math.fround(cell))?.some((value) => isSame(cell, value)) ?? false));
  return typed.values.map((cell) => (Number.isNaN(cell) ? NaN : Number(meets(cell))));
}

function matchCategories(column: Column, condition: CellCondition, missing: MissingCells): Float64Array {
  if ((condition.min ?? condition.max) !== undefined && !column.cells.every(missing.inText))
    throw new InputError(
      "BAD_CONDITION",
      `${aboutColumn(column)} holds categories, which have no min or max. List the values instead.`,
    );
  const known = notationOf(column).categories ?? tallyText(column, missing.inText).map(({ text }) => text);
  const find = categoryFinder(known);
  const meaning = (text: string): number | string => find(text) ?? categoryKey(text);
  const among = condition.in && new Set(condition.in.map(meaning));
  const matches = remembering((cell) => (missing.inText(cell) ? NaN : Number(among?.has(meaning(cell)) ?? true)));
  return Float64Array.from(column.cells, matches);
}

/** `[rows]`: 1 where a column's cell meets the condition, 0 where it does not, and NaN where it is missing. */
export function matchCells(table: Table, name: string, condition: CellCondition): Float64Array {
  const column = columnNamed(table, name);
  const missing = missingCells(table.notation.missing);
  // A limit says that the digits have an order.
  const hasLimit = (condition.min ?? condition.max) !== undefined;
  const typed = typeColumn(hasLimit ? withNotation(column, { isCodes: false }) : column, missing, []);
  return typed.type === "text"
    ? matchCategories(column, condition, missingAmong(column, missing))
    : matchValues(column, typed, condition, missing);
}

/** Each cell as what it means, so that `1.0` equals `1` and `Yes` equals `true`. Missing cells are `undefined`. */
function meanings(column: Column, typed: TypedColumn, missing: MissingCells): (number | string | undefined)[] {
  if (typed.type === "text")
    return column.cells.map(remembering((cell) => (missing.inText(cell) ? undefined : categoryKey(cell))));
  const meaning = typed.type === "number" ? remembering(withoutWidening) : Number;
  return Array.from(typed.values, (value) => (Number.isNaN(value) ? undefined : meaning(value)));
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
  const ids = Float64Array.from(
    meanings(column, typeColumn(column, missing, []), missingAmong(column, missing)),
    (cell) => {
      if (cell === undefined) return NaN;
      if (!known.has(cell)) known.set(cell, known.size);
      return known.get(cell)!;
    },
  );
  return { ids, groups: known.size };
}
