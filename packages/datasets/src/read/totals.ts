import { InputError } from "@shiftwise/core";
import { missingCells } from "../cells/missing.js";
import { readNumbers } from "../cells/number-column.js";
import { quote } from "../messages.js";
import { columnAt } from "../table/columns.js";
import { cellAt } from "../table/packed-text.js";
import { placeOf, type Table } from "../table/table.js";

const TOTAL = /^(grand |sub-?)?(totals?|sum):?$/i;
const ROUNDING = 1e-3;

/** A last row that says "Total" and adds up a column would otherwise be learned from, as one huge outlier. */
export function refuseTotalsRow(table: Table): void {
  const last = table.rows - 1;
  const word = table.cells.map((packed) => cellAt(packed, last)).find((cell) => TOTAL.test(cell));
  if (word === undefined || last < 2) return;

  const missing = missingCells(table.notation.missing);
  const summed = table.columns.find((_, index) => {
    const { values } = readNumbers(columnAt(table, index), missing);
    const parts = values.subarray(0, last).filter((value) => value !== 0 && !Number.isNaN(value));
    const sum = parts.reduce((total, value) => total + value, 0);
    return parts.length > 1 && Math.abs(values[last]! - sum) < ROUNDING * Math.abs(sum);
  });
  if (summed !== undefined)
    throw new InputError(
      "TOTALS_ROW",
      `${table.name}, ${placeOf(table, last)}: this row says ${quote(word)} and adds up column ${quote(summed)}, ` +
        "so it is a row of totals, not data. Remove it.",
    );
}
