import { InputError } from "@shiftwise/core";
import { checkLimit } from "./limits.js";
import { quote } from "./messages.js";
import { isNested, toCell } from "./stored-value.js";
import { pack } from "./packed-text.js";
import type { Table } from "./table.js";

/** `undefined` for a value that no cell can hold. */
function cellText(value: unknown): string | undefined {
  return isNested(value) || typeof value === "function" || typeof value === "symbol"
    ? undefined
    : String(toCell(value));
}

function keysOf(records: readonly Record<string, unknown>[], name: string): string[] {
  const keys = new Set<string>();
  for (const [row, record] of records.entries()) {
    if (typeof record !== "object" || record === null || Array.isArray(record))
      throw new InputError("BAD_RECORD", `${name}, record ${row + 1}: give an object of column names and values.`);
    for (const key of Object.keys(record)) keys.add(key);
    checkLimit(name, "columns", keys.size);
  }
  return [...keys];
}

/** A table from one object per row. An absent key, `null`, `undefined` and `NaN` are missing cells. */
export function tableFromRecords(records: readonly Record<string, unknown>[], name = "The table"): Table {
  const list: unknown = records;
  if (!Array.isArray(list)) throw new InputError("BAD_RECORD", `${name} is not a list. Give one object for each row.`);
  checkLimit(name, "rows", records.length);
  const columns = keysOf(records, name);
  if (columns.length === 0)
    throw new InputError("EMPTY_TABLE", `${name} is empty. Give at least one record with a column in it.`);
  checkLimit(name, "cells", records.length * columns.length);

  const cellsOf = (column: string): string[] =>
    records.map((record, row) => {
      const text = cellText(Object.hasOwn(record, column) ? record[column] : undefined);
      if (text !== undefined) return text;
      throw new InputError(
        "BAD_RECORD",
        `${name}, record ${row + 1}: ${quote(column)} is not a number, text, boolean or date. Flatten or remove it.`,
      );
    });
  const cells = columns.map((column) => pack(cellsOf(column)));
  const hasBlanks = cells.some(({ ends }) => ends.some((end, row) => end === (ends[row - 1] ?? 0)));
  return {
    name,
    columns,
    rows: records.length,
    warnings: [],
    lines: Int32Array.from(records, (_, row) => row + 1),
    lineUnit: "record",
    cells,
    notation: { likelyDecimal: { ".": "." }, missing: [], hasBlanks },
  };
}
