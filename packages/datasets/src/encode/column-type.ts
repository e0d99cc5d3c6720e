import type { Warning } from "@shiftwise/core";
import { holdsBooleans, readBooleans } from "../cells/boolean-column.js";
import { readDates } from "../cells/date-column.js";
import type { MissingCells } from "../cells/missing.js";
import { readNumbers } from "../cells/number-column.js";
import { countDistinct, type Reading, trustedValues } from "../cells/values.js";
import { aboutCell, type Column, notationOf } from "../table/columns.js";
import type { DateOrder } from "../table/table.js";

export type ValueType =
  | { readonly type: "number"; readonly unit: string }
  | { readonly type: "date"; readonly order: DateOrder | null }
  | { readonly type: "boolean" };

export type TypedColumn = (ValueType & { readonly values: Float64Array }) | { readonly type: "text" };

/** Numbers that are all 0 or 1, which another file may spell as words. */
export const isBinary = (typed: TypedColumn): boolean =>
  typed.type === "number" && typed.values.every((value) => !value || value === 1);

/** A column of codes has no more different values than this. */
const FEW = 10;
const RARE_SHARE = 0.05;
const IF_CATEGORIES = "If the column holds categories, put a letter before each value; or leave it out with --drop.";

/** How many cells were read and how many are strays. Different ones need be counted no further than `enough`. */
export interface StrayCounts {
  readonly count: number;
  readonly strays: number;
  readonly differentWords: (enough: number) => number;
  readonly differentValues: (enough: number) => number;
}

/** Whether the column is of the reading's type, so that its stray cells are mistakes and not more categories. */
export function straysAreMistakes({ count, strays, differentWords, differentValues }: StrayCounts): boolean {
  if (count === 0) return false;
  if (strays <= Math.max(1, RARE_SHARE * count)) return strays <= count;
  const mostCodes = Math.max(FEW, 4 * differentWords(count + 1));
  return differentValues(mostCodes + 1) > mostCodes;
}

function isOfType({ cells }: Column, { values, count, strays }: Reading): boolean {
  return straysAreMistakes({
    count,
    strays: strays.length,
    differentWords: (enough) =>
      countDistinct(
        strays.map((row) => cells[row]!),
        enough,
      ),
    differentValues: (enough) => countDistinct(values, enough),
  });
}

/** Decides what a training column holds. A stray cell among numbers or dates is an error or, in doubt, a warning. */
export function typeColumn(column: Column, missing: MissingCells, warnings: Warning[]): TypedColumn {
  if (notationOf(column).isText || notationOf(column).categories) return { type: "text" };
  const numbers = readNumbers(column, missing);
  // Codes such as 1a, 2a and 3b look like numbers with a unit, until one differs.
  const looksLikeCodes = numbers.unit !== "" && numbers.strays.length > 0 && countDistinct(numbers.values, FEW) < FEW;
  if (!looksLikeCodes && isOfType(column, numbers)) {
    const values = trustedValues(column, numbers, numbers.expected, IF_CATEGORIES);
    return { type: "number", unit: numbers.unit, values };
  }
  if (numbers.strays.length === 0) return { type: "text" };
  if (holdsBooleans(column, missing)) return { type: "boolean", values: readBooleans(column, missing).values };

  const dates = readDates(column, missing);
  if (isOfType(column, dates))
    return { type: "date", order: dates.order ?? null, values: trustedValues(column, dates, dates.expected) };

  const [reading, things] = dates.count > numbers.count ? [dates, "dates"] : [numbers, "numbers"];
  if (reading.count >= reading.strays.length)
    warnings.push({
      code: "MIXED_COLUMN",
      message:
        `${aboutCell(column, reading.strays[0]!)} among ${things}, so the whole column is read as categories. ` +
        `If it holds ${things}, correct such cells or name them with --missing.`,
    });
  return { type: "text" };
}
