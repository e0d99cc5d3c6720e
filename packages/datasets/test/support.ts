import { type InputError, isInputError, toRows, type Warning } from "@shiftwise/core";
import { fitEncoder, parseCsv, type ReadOptions, type Table, textColumn } from "../src/index.js";

export const csv = (text: string, options: ReadOptions = {}): Table => parseCsv(text, { name: "a.csv", ...options });

/** A file whose column `v` holds the cells, beside a column of row numbers. The first cell is on line 2. */
export function columnOf(cells: readonly (string | number)[], options: ReadOptions = {}): Table {
  const { delimiter = "," } = options;
  return csv([`row${delimiter}v`, ...cells.map((cell, row) => `${row}${delimiter}"${cell}"`)].join("\n"), options);
}

export const cellsOf = (table: Table): string[][] => table.columns.map((name) => textColumn(table, name));

export const codesOf = (warnings: readonly Warning[]): string[] => warnings.map(({ code }) => code);

export const repeat = <Cell>(cells: readonly Cell[], times: number): Cell[] =>
  Array.from({ length: times }, () => cells).flat();

export const encoded = (table: Table, columns = table.columns): number[][] =>
  toRows(fitEncoder(table, columns).encode(table).x);

/** `CODE: message` of the `InputError` that the job throws. */
export function refusal(job: () => unknown): string {
  try {
    job();
  } catch (error) {
    if (!isInputError(error)) throw error;
    return `${(error satisfies InputError).code}: ${error.message}`;
  }
  return "accepted";
}
