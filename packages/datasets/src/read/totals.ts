import { InputError } from "@shiftwise/core";
import { cellAt, columnAt, missingCells, quote, readNumbers } from "@shiftwise/table/reading";
import { placeOf, type Table } from "@shiftwise/table";

const TOTAL = /^(grand |sub-?)?(totals?|sum):?$/i;
const ROUNDING = 1e-3;

/** Of each column: the sum and number of its values other than 0, and the value of its last cell. */
export type Sums = readonly { readonly sum: number; readonly parts: number; readonly last: number }[];

export function addUp(table: Table, earlier?: Sums): Sums {
  const missing = missingCells(table.notation.missing);
  return table.columns.map((_, index) => {
    const { values } = readNumbers(columnAt(table, index), missing);
    const parts = values.filter((value) => value !== 0 && !Number.isNaN(value));
    const before = earlier?.[index] ?? { sum: 0, parts: 0 };
    const sum = parts.reduce((total, value) => total + value, before.sum);
    return { sum, parts: before.parts + parts.length, last: values.at(-1)! };
  });
}

export const totalsWord = (table: Table): string | undefined =>
  table.cells.map((packed) => cellAt(packed, table.rows - 1)).find((cell) => TOTAL.test(cell));

/**
 * A last row that says "Total" and adds up a column would otherwise be learned from, as one huge outlier. `sums` are
 * those of the whole file, where `table` is only its end.
 */
export function refuseTotalsRow(table: Table, sums?: Sums): void {
  const word = totalsWord(table);
  if (word === undefined) return;
  const summed = (sums ?? addUp(table)).findIndex(
    ({ sum, parts, last }) => parts > 2 && Math.abs(sum - 2 * last) < ROUNDING * Math.abs(last),
  );
  if (summed >= 0)
    throw new InputError(
      "TOTALS_ROW",
      `${table.name}, ${placeOf(table, table.rows - 1)}: this row says ${quote(word)} and adds up column ` +
        `${quote(table.columns[summed]!)}, so it is a row of totals, not data. Remove it.`,
    );
}
