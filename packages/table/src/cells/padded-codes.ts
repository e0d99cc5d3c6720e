import { type Column, notationOf } from "../table/columns.js";
import type { MissingCells } from "./missing.js";

const ZERO = 0x30;
const PADDED = /^0\d+$/;
const DIGITS = /^(?:\d+|[1-9]\d*\.0+)$/;
/** Such as 007.5 and -05, which only a measurement of fixed width has. */
const MEASURED = /^(?:[+-]?\d*[.,]\d+|[+-]0\d+)$/;
/** Fewer padded cells than this may be slips of typing. */
const RARE_SHARE = 0.05;

const PART_OF_TIME =
  /\b(?:year|yr|yy|month|mon|mo|mm|week|wk|day|dd|doy|hour|hr|hh|hhmm|minute|min|second|sec|time|age)s?\b/;
const NAMES_CODES = /\b(?:code|id|zone|type|no)\b/;
/** As in 0530, half past five. */
const WIDEST_TIME = 4;

function namesPartOfTime(name: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_\d]/g, " ").toLowerCase();
  return PART_OF_TIME.test(words) && !NAMES_CODES.test(words);
}

export const isPadded = (cell: string): boolean => cell.charCodeAt(0) === ZERO && PADDED.test(cell);

/** What a run of cells shows about whether they are codes, such as 02134, or amounts. */
export class CodeEvidence {
  private readonly widths = new Map<number, { padded: number; plain: number }>();
  /** Once it is, no further cell makes a difference. */
  isMeasured = false;

  add(cell: string): void {
    if (this.isMeasured) return;
    if (DIGITS.test(cell)) {
      const counts = this.widths.get(cell.length) ?? { padded: 0, plain: 0 };
      counts[isPadded(cell) ? "padded" : "plain"]++;
      this.widths.set(cell.length, counts);
    } else this.isMeasured = MEASURED.test(cell);
  }

  /** Months and hours are padded too, and only the column's name tells them from codes. */
  areCodes(name: string): boolean {
    let [padded, all, otherWidths, widest] = [0, 0, 0, 0];
    for (const [width, counts] of this.widths) {
      padded += counts.padded;
      all += counts.padded + counts.plain;
      if (counts.padded === 0) otherWidths += counts.plain;
      else widest = Math.max(widest, width);
    }
    if (this.isMeasured || padded === 0 || (widest <= WIDEST_TIME && namesPartOfTime(name))) return false;
    return padded > otherWidths || padded > RARE_SHARE * all;
  }
}

/** Whether the column is of codes that have leading zeros. */
export function holdsPaddedCodes(column: Column, missing: MissingCells): boolean {
  const { name, cells } = column;
  const { isCodes } = notationOf(column);
  if (isCodes !== undefined) return isCodes;
  if (!cells.some(isPadded)) return false;
  const evidence = new CodeEvidence();
  for (const cell of cells) if (!missing.inValues(cell)) evidence.add(cell);
  return evidence.areCodes(name);
}
