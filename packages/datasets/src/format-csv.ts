import { InputError } from "@shiftwise/core";
import Papa from "papaparse";
import { counted, remembering } from "@shiftwise/table/reading";

const FORMULA_START = /^(?:\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Signed numbers, however they are grouped, and labels of signs and letters alone, such as `--` and `+ve`. */
const HARMLESS = /^(?:[+-](?:\p{Sc}?[\d.,][\d.,\u00a0\u202f ]*(?:e[+-]?\d+)?[%\p{Sc}]?|\p{L}+)|[+-]+)$/iu;

/** Text that needs neither quotes nor a guard. */
const PLAIN = /^\w[\w.-]*$/;

function quoted(cell: string): string {
  const guarded = FORMULA_START.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
  // A spreadsheet may split at ";" or a tab.
  return Papa.unparse([[guarded]], { quotes: /[;\t]/.test(cell) });
}

type Row = readonly (string | number)[];

/** Each row with its line end. */
function formatRows(rows: readonly Row[]): string {
  if (rows.length === 0) return "";
  // JSON spells finite numbers as `String` does, and in half the time, since it makes no string for each.
  if (rows.every((row) => row.every(Number.isFinite)))
    return `${JSON.stringify(rows).slice(2, -2).replaceAll("],[", "\n")}\n`;
  const known = remembering(quoted);
  const text = (value: string | number): string =>
    typeof value === "number" ? (Number.isNaN(value) ? "" : String(value)) : PLAIN.test(value) ? value : known(value);
  // A lone empty cell would be a blank line.
  return rows.map((row) => `${row.map(text).join() || (row.length === 1 ? '""' : "")}\n`).join("");
}

/** CSV with `\n` after each row. Text that a spreadsheet would run as a formula gets a leading `'`. */
export function formatCsv(
  columns: readonly string[],
  rows: Iterable<readonly (string | number)[]>,
  { header = true } = {},
): string {
  // A caller may fill one array again for each row.
  const all = Array.isArray(rows) ? (rows as Row[]) : Array.from(rows, (row) => [...row]);
  const ragged = all.findIndex((row) => row.length !== columns.length);
  if (ragged >= 0)
    throw new InputError(
      "RAGGED_ROW",
      `Row ${ragged + 1} has ${counted(all[ragged]!.length, "cell")}, but the header has ${columns.length}. ` +
        "Give one for each column.",
    );
  return formatRows(header ? [columns] : []) + formatRows(all);
}
