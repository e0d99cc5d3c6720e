import Papa from "papaparse";
import { isNumber } from "@shiftwise/table/reading";
import type { Cell } from "./row-packer.js";
import { countLineEnds } from "./text.js";

/** A row of a file that holds something. */
export interface SourceRow {
  /** Trimmed. */
  readonly cells: readonly string[];
  /** The same cells with their types, in a format that has them. */
  readonly stored?: readonly Cell[];
  readonly line: number;
  readonly followsBlank: boolean;
  readonly quoteFault?: "unclosed" | "misplaced";
}

// In order of preference: where two fit equally well, the commas are more likely to be inside the cells.
const DELIMITERS = ["\t", ";", "|", ","];
const LEAST_SHARE = 0.25;
export const SAMPLE_ROWS = 200;
export const SAMPLE_LETTERS = 1_000_000;

/** In `1, "a, b"` Papa Parse would take the space for the start of an unquoted cell. */
function tightenQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "') || delimiter.includes(" ")) return text;
  const escaped = delimiter.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(^|${escaped}) *("[^"]*(?:""[^"]*)*"?)`, "gm"), "$1$2");
}

type Place = Pick<SourceRow, "line" | "followsBlank">;

/** Takes a row's trimmed cells and where the next row starts. It returns `false` to stop. */
type Visit = (cells: string[], end: number, quoteFault?: SourceRow["quoteFault"]) => boolean;

function splitQuoted(text: string, delimiter: string, visit: Visit): void {
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    fastMode: false,
    step({ data, errors, meta }, parser) {
      // Papa Parse sees one more, empty row after the last line end.
      if (start === text.length) return;
      const cells = data.map((cell) => cell.trim());
      const quoteFault = errors[0] && (errors[0].code === "MissingQuotes" ? "unclosed" : "misplaced");
      if (!visit(cells, meta.cursor, quoteFault)) return parser.abort();
      start = meta.cursor;
    },
  });
}

/** Text without quotes needs no parser, and is read faster without one. */
function splitUnquoted(text: string, delimiter: string, visit: Visit): void {
  const hasSpaces = /[^\S\n]/.test(text);
  let next = text.indexOf(delimiter);
  for (let start = 0, width = 1; start < text.length;) {
    const end = text.indexOf("\n", start);
    // Most rows are as wide as the one before.
    const cells = new Array<string>(width);
    for (width = 0; next !== -1 && next < end; next = text.indexOf(delimiter, start)) {
      cells[width++] = text.slice(start, next);
      start = next + delimiter.length;
    }
    cells[width++] = text.slice(start, end);
    if (width < cells.length) cells.length = width;
    start = end + 1;
    if (!visit(hasSpaces ? cells.map((cell) => cell.trim()) : cells, start)) return;
  }
}

/** Calls `onRow` for each row that is not blank, until it returns `false`. The result is where reading stopped. */
export function forEachRow(
  source: string,
  delimiter: string,
  onRow: (row: SourceRow) => boolean,
  { line, followsBlank }: Place = { line: 1, followsBlank: false },
  onBlank?: (line: number, hasCells: boolean) => void,
): Place {
  const isPlain = !source.includes('"');
  const tight = tightenQuotes(source, delimiter);
  const text = tight.endsWith("\n") ? tight : `${tight}\n`;
  let start = 0;
  const visit: Visit = (cells, end, quoteFault) => {
    const blank = !quoteFault && cells.every((cell) => cell === "");
    if (blank) onBlank?.(line, cells.length > 1 || text[start] === '"');
    else if (!onRow({ cells, line, followsBlank, quoteFault })) return false;
    followsBlank = blank;
    line += isPlain ? 1 : countLineEnds(text, start, end);
    start = end;
    return true;
  };
  (isPlain ? splitUnquoted : splitQuoted)(text, delimiter, visit);
  return { line, followsBlank };
}

/** The first rows, from which the layout is judged. */
function sampleRows(text: string, delimiter: string): SourceRow[] {
  const rows: SourceRow[] = [];
  forEachRow(text.slice(0, SAMPLE_LETTERS), delimiter, (row) => rows.push(row) < SAMPLE_ROWS);
  return rows;
}

/** The commonest number of cells (the larger, in a tie), and how many rows have it. */
export function usualWidth(rows: readonly SourceRow[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { width, count };
}

export const lengthWithoutBlanks = (cells: readonly string[]): number => cells.findLastIndex((cell) => cell !== "") + 1;

export const hasNumber = ({ cells }: SourceRow): boolean => cells.some(isNumber);

/** The delimiter that splits the largest share of rows into the same number of cells. */
export function guessDelimiter(text: string): string {
  let best = { delimiter: ",", share: 0 };
  for (const delimiter of DELIMITERS) {
    const rows = sampleRows(text, delimiter);
    const split = rows.filter(({ cells, quoteFault }) => cells.length > 1 && !quoteFault);
    const { count } = usualWidth(split);
    // Titles do not count against a delimiter that gives a row of names over rows of numbers.
    const isTable = count > 1 && split.every((row, at) => hasNumber(row) === at > 0);
    const share = count / (rows.length - (isTable ? rows.indexOf(split[0]!) : 0));
    // A few rows alone, unless the header is one of them, are cells that happen to hold the character.
    const plausible = split[0] === rows[0] || (count > 1 && share >= LEAST_SHARE);
    if (plausible && share > best.share) best = { delimiter, share };
  }
  return best.delimiter;
}
