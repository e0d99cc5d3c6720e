import { InputError } from "@shiftwise/core";
import { typeColumn } from "../cells/column-type.js";
import { missingCells } from "../cells/missing.js";
import { aboutColumn, columnNamed } from "../table/columns.js";
import { quote } from "../table/messages.js";
import type { Table } from "../table/table.js";

/** A column that puts rows in order. */
export interface Times {
  /** `[rows]`: numbers, or days since 1970. NaN for a blank. */
  readonly values: Float64Array;
  readonly isDate: boolean;
}

/** Reads a column of dates, time stamps or numbers. */
export function readTimes(table: Table, name: string): Times {
  const [column, missing] = [columnNamed(table, name, "the time"), missingCells(table.notation.missing)];
  const filled = column.cells.find((cell) => !missing.inValues(cell));
  if (filled === undefined) return { values: new Float64Array(table.rows).fill(NaN), isDate: false };
  const typed = typeColumn(column, missing, []);
  if (typed.type === "number" || typed.type === "date") return { values: typed.values, isDate: typed.type === "date" };
  throw new InputError(
    "BAD_TIME",
    `${aboutColumn(column)} is named as the time, but holds such cells as ${quote(filled)}. ` +
      "Name a column of dates, time stamps or numbers, or give this one its --type.",
  );
}
