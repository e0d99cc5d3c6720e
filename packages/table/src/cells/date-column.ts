import { InputError } from "@shiftwise/core";
import { aboutCell, type Column, notationOf } from "../table/columns.js";
import type { DateOrder } from "../table/table.js";
import { dateValue, spellDate } from "./date.js";
import type { MissingCells } from "./missing.js";
import { readCells, type Reading } from "./values.js";

export interface DateReading extends Reading {
  /** The order of the fields, where any cell's spelling left that open. */
  readonly order?: DateOrder;
  readonly expected: string;
}

export const ORDERS: readonly DateOrder[] = ["dmy", "mdy", "ymd"];

/** Reads a column with one order throughout: the one given, else the one that fits best, else `knownOrder`. */
export function readDates(column: Column, missing: MissingCells, knownOrder?: DateOrder): DateReading {
  const dates = column.cells.map((cell) => (missing.inValues(cell) ? null : spellDate(cell)));
  const readAs = (order: DateOrder): Reading =>
    readCells(column, (_, row) => {
      const date = dates[row];
      if (date === null) return NaN;
      const value = date ? dateValue(date, order) : NaN;
      return Number.isNaN(value) ? undefined : value;
    });
  if (!dates.some((date) => date && !date.order)) return { ...readAs("ymd"), expected: "a date such as 2024-01-31" };

  const { dateFormat } = column.table.notation;
  const readings = (dateFormat ? [dateFormat] : (notationOf(column).dateOrders ?? ORDERS)).map((order) => ({
    ...readAs(order),
    order,
    expected: `a date in the order ${order} (see --date-format)`,
  }));
  const most = Math.max(...readings.map(({ count }) => count));
  const fitting = readings.filter(({ count }) => count === most);
  const known = fitting.find(({ order }) => order === knownOrder);
  if (known || fitting.length === 1) return known ?? fitting[0]!;

  const first = fitting[0]!;
  const row = first.values.findIndex((value, at) => fitting.some(({ values }) => !Object.is(values[at], value)));
  if (row < 0) return { ...first, order: undefined };
  const flags = fitting.map(({ order }) => `--date-format ${order}`).join(" or ");
  const message = `${aboutCell(column, row)}, and no date in the column shows which part is the day. Give ${flags}.`;
  return { ...first, fault: new InputError("AMBIGUOUS_DATE", message) };
}
