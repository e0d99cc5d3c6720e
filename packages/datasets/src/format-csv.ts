import { InputError } from "@shiftwise/core";
import Papa from "papaparse";
import { counted } from "@shiftwise/table/reading";

const FORMULA_START = /^(?:\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Signed numbers, however they are grouped, and labels of signs and letters alone, such as `--` and `+ve`. */
const HARMLESS = /^(?:[+-](?:\p{Sc}?[\d.,][\d.,\u00a0\u202f ]*(?:e[+-]?\d+)?[%\p{Sc}]?|\p{L}+)|[+-]+)$/iu;

function cellText(value: string | number): string {
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value);
  return FORMULA_START.test(value) && !HARMLESS.test(value) ? `'${value}` : value;
}

function formatRow(values: readonly (string | number)[]): string {
  // Numbers need no quotes, and the general writer would take most of the time of a long table of them.
  if (values.every((value) => typeof value === "number" && !Number.isNaN(value))) return values.join();
  // A spreadsheet may split at ";" or a tab, and a lone empty cell would be a blank line.
  const quotes = (cell: string): boolean => /[;\t]/.test(cell) || (cell === "" && values.length === 1);
  return Papa.unparse([values.map(cellText)], { quotes });
}

/** CSV with `\n` after each row. Text that a spreadsheet would run as a formula gets a leading `'`. */
export function formatCsv(
  columns: readonly string[],
  rows: Iterable<readonly (string | number)[]>,
  { header = true } = {},
): string {
  const lines = [formatRow(columns)];
  for (const row of rows) {
    if (row.length !== columns.length)
      throw new InputError(
        "RAGGED_ROW",
        `Row ${lines.length} has ${counted(row.length, "cell")}, but the header has ${columns.length}. ` +
          "Give one for each column.",
      );
    lines.push(formatRow(row));
  }
  return [...lines.slice(header ? 0 : 1), ""].join("\n");
}
