import { type InputError, isInputError, toRows, type Warning } from "@shiftwise/core";
import { fitEncoder, type Table, tableFromRecords, textColumn } from "../src/index.js";
import { likelyDecimals } from "../src/reading.js";

/** The table that a reader would give for the file `a.csv` with these lines. An empty line is skipped. */
function fileOf([header, ...lines]: readonly string[][], delimiter: string, missing: readonly string[] = []): Table {
  const rows = lines.flatMap((cells, at) => (cells.join() === "" ? [] : [{ cells, line: at + 2 }]));
  const records = rows.map(({ cells }) => Object.fromEntries(header!.map((name, col) => [name, cells[col]])));
  const table = tableFromRecords(records, "a.csv");
  const notation = { ...table.notation, likelyDecimal: likelyDecimals(cellsOf(table), delimiter), missing };
  return { ...table, lines: Int32Array.from(rows, ({ line }) => line), lineUnit: "line", notation };
}

/** Delimited text without quotes. `@shiftwise/datasets`, which reads real files, depends on this package. */
export const csv = (text: string, delimiter = ","): Table =>
  fileOf(
    text.split("\n").map((line) => line.split(delimiter)),
    delimiter,
  );

/** A file whose column `v` holds the cells, beside a column of row numbers. The first cell is on line 2. */
export const columnOf = (cells: readonly (string | number)[], { missing }: { missing?: string[] } = {}): Table =>
  fileOf([["row", "v"], ...cells.map((cell, row) => [`${row}`, `${cell}`])], ",", missing);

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
