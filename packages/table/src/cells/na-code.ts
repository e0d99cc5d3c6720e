import { valueKey } from "../table/spelling.js";
import { type Column, notationOf } from "../table/columns.js";
import type { MissingCells } from "./missing.js";

/** Each spelling, and the form of the codes that it would be one of: Namibia's, a language's, sodium's. */
const FORMS = { NA: /^[A-Z]{2}$/, na: /^[a-z]{2}$/, Na: /^[A-Z][a-z]$/ };
/** Longer codes that may stand beside EU and NA, such as APAC. */
const REGION = /^[A-Z]{2,5}$/;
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
    if (codes.every((code) => ANSWER.test(code))) return false;
    return 2 * codes.length >= new Set(others.map(valueKey)).size || others.every((cell) => REGION.test(cell));
  });
}

/** What is missing in a column of categories or classes. */
export const missingAmong = (column: Column, missing: MissingCells): MissingCells =>
  naIsCode(column, missing) ? missing.withNaCode() : missing;
