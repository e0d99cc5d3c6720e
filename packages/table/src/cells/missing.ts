import { fold } from "../table/spelling.js";
import type { DecimalMark } from "../table/table.js";
import { likeliestValue, spellNumber, type SpelledNumber } from "./number.js";

export const USUAL = ["na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "(null)", "\\n", "?"];
/** Ordinary values among text ("None" is a severity, "-" a test result), but not among numbers, dates or booleans. */
export const ONLY_AMONG_VALUES = ["none", "nil", "missing", "nat", "-nan", "-", "--", "–", "—", "."];

/** Tells which cells are missing. */
export interface MissingCells {
  /** In a column of categories or classes. */
  readonly inText: (cell: string) => boolean;
  /** In a column of numbers, dates or booleans. */
  readonly inValues: (cell: string) => boolean;
  readonly namesNumbers: boolean;
  /** Whether the user named this number, however it is spelled: `-999` covers `-999.0`. `mark` is the column's. */
  readonly isNamed: (number: SpelledNumber | undefined, mark?: DecimalMark) => boolean;
  /** The same, for a column in which `NA` is a code. It stays missing if the user named it. */
  readonly withNaCode: () => MissingCells;
}

/** `named` adds to the usual spellings. With `""` in it, it is the whole list for text, and `NA` can be a region. */
export function missingCells(named: readonly string[]): MissingCells {
  const folded = named.map(fold);
  const inText = new Set(["", ...folded, ...(folded.includes("") ? [] : USUAL)]);
  const inValues = new Set([...inText, ...USUAL, ...ONLY_AMONG_VALUES]);
  const codes = named.flatMap((word) => spellNumber(word.trim()) ?? []);
  const namesNumbers = codes.length > 0;
  const isNamed: MissingCells["isNamed"] = (number, mark = ".") => {
    if (!number || !namesNumbers) return false;
    const value = Number.isNaN(number[mark]) ? likeliestValue(number) : number[mark];
    return codes.some((code) => code[mark] === value || likeliestValue(code) === value);
  };
  const among = (words: ReadonlySet<string>) => (cell: string) =>
    words.has(fold(cell)) || (namesNumbers && isNamed(spellNumber(cell)));
  const missing: MissingCells = {
    inText: among(inText),
    inValues: among(inValues),
    namesNumbers,
    isNamed,
    withNaCode: () => ({
      ...missing,
      inText: among(new Set([...inText].filter((word) => word !== "na").concat(folded))),
    }),
  };
  return missing;
}

export function mergeMissing(first: readonly string[], second: readonly string[]): string[] {
  return [...new Set([...first, ...second])];
}
