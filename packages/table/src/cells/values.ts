import { InputError } from "@shiftwise/core";
import { aboutCell, type Column, notationOf } from "../table/columns.js";

const SERIAL_DATE = /^\d{5}(?:[.,]\d+)?$/;

/** An attempt to read a column as numbers, dates or booleans. */
export interface Reading {
  /** `[rows]`: NaN for a missing or stray cell. */
  readonly values: Float64Array;
  /** How many cells were read. */
  readonly count: number;
  /** The rows whose cells are neither readable nor missing. */
  readonly strays: readonly number[];
  /** Why the values cannot be trusted, should the column be of this type. */
  readonly fault?: InputError;
}

/** `read` gives a cell's value, NaN if it is missing, and `undefined` if it is a stray. */
export function readCells(column: Column, read: (cell: string, row: number) => number | undefined): Reading {
  const values = new Float64Array(column.cells.length);
  const strays: number[] = [];
  let count = 0;
  column.cells.forEach((cell, row) => {
    const value = read(cell, row);
    if (value === undefined) strays.push(row);
    else if (!Number.isNaN(value)) count++;
    values[row] = value ?? NaN;
  });
  return { values, count, strays };
}

/** The values of a column that must be of this type. `expected` is such as "a number"; `otherMend` is a sentence. */
export function trustedValues(column: Column, reading: Reading, expected: string, otherMend = ""): Float64Array {
  const [row] = reading.strays;
  if (row !== undefined) {
    const isPart = notationOf(column).isText !== undefined;
    const others =
      reading.strays.length > 1 ? ` (the first of ${isPart ? "several" : reading.strays.length} such cells)` : "";
    const isSerial = expected.startsWith("a date") && SERIAL_DATE.test(column.cells[row]!);
    const mend = isSerial ? "If it is a spreadsheet's count of days, format the column as dates there." : otherMend;
    throw new InputError(
      "BAD_CELL",
      `${aboutCell(column, row)}, which is not ${expected}${others}. Correct the cell, remove the row if it is ` +
        `not data, or name the text with --missing if it stands for no value.${mend && ` ${mend}`}`,
    );
  }
  if (reading.fault) throw reading.fault;
  return reading.values;
}

/** How many different values there are, counted no further than `enough`. */
export function countDistinct(values: Iterable<number | string>, enough: number): number {
  const seen = new Set<number | string>();
  for (const value of values) {
    if (!Number.isNaN(value) && seen.add(value).size === enough) break;
  }
  return seen.size;
}
