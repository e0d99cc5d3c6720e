import { type Column, notationOf } from "../table/columns.js";
import type { MissingCells } from "./missing.js";

/** Each spelling, and the form of the codes that it would be one of: Namibia's, a language's, sodium's. */
const FORMS = { NA: /^[A-Z]{2}$/, na: /^[a-z]{2}$/, Na: /^[A-Z][a-z]$/ };
/** Answers of two letters, beside which NA is no answer. */
const ANSWER = /^(?:no|ok)$/i;

/** Whether `NA` is one of the column's two-letter codes. A file that has blanks writes a missing cell as a blank. */
export function naIsCode(column: Column, missing: MissingCells): boolean {
  const { table, cells } = column;
  const settled = notationOf(column).naIsCode;
  if (settled !== undefined || !table.notation.hasBlanks) return settled ?? false;
  return Object.entries(FORMS).some(([spelling, form]) => {
    if (!cells.includes(spelling) || !missing.inText(spelling)) return false;
    const others = [...new Set(cells)].filter((cell) => !missing.inValues(cell));
    const codes = others.filter((cell) => form.test(cell));
    return 2 * codes.length > others.length && !codes.every((code) => ANSWER.test(code));
  });
}

/** What is missing in a column of categories or classes. */
export const missingAmong = (column: Column, missing: MissingCells): MissingCells =>
  naIsCode(column, missing) ? missing.withNaCode() : missing;
