import type { Warning } from "@shiftwise/core";
import { cellAt, fold, isNumber, quoteList } from "@shiftwise/table/reading";
import type { SourceRow } from "./delimited.js";
import type { RowRun } from "./regular-lines.js";

/** Watches for rows that fit the header, and so are kept, but may well be a mistake. */
export class DoubtfulRows {
  /** Folded. */
  private readonly names: readonly string[];
  private readonly nameSet: ReadonlySet<string>;
  private readonly numbers: readonly string[];
  private nameIsValue = false;
  private reordered?: SourceRow;
  private firstLong?: SourceRow;
  private readonly counts = { long: 0, all: 0 };

  /** `names` are empty in a file without a header. `at` starts a message about a row. */
  constructor(
    private readonly header: SourceRow,
    names: readonly string[],
    private readonly at: (row: SourceRow) => string,
  ) {
    this.names = names.map(fold);
    this.nameSet = new Set(this.names);
    this.numbers = names.filter(isNumber);
  }

  add(row: SourceRow): void {
    const { names, nameSet, counts } = this;
    const { cells } = row;
    counts.all++;
    // An unquoted "1,234" pushes the later cells along, which goes unseen if the last one is empty.
    if (!row.stored && cells.length > this.header.cells.length && cells[names.length - 1] !== "") {
      counts.long++;
      this.firstLong ??= row;
    }
    if (!this.reordered && names.every((_, at) => nameSet.has(fold(cells[at]!))))
      if (new Set(cells.slice(0, names.length).map(fold)).size === nameSet.size) this.reordered = row;
    if (this.numbers.length > 0)
      this.nameIsValue ||= names.some((name, at) => name !== "" && name === fold(cells[at]!) && !isNumber(name));
  }

  /** Counts a run's rows, unless one may have names for cells. Each must then be looked at. */
  addRun({ rows, cells }: RowRun): boolean {
    if (this.numbers.length > 0 && !this.nameIsValue) return false;
    for (let row = 0; row < rows; row++) if (this.nameSet.has(fold(cellAt(cells, row)))) return false;
    this.counts.all += rows;
    return true;
  }

  warnings(unit: string): Warning[] {
    const { header, numbers, reordered, firstLong, counts } = this;
    const warnings: Warning[] = [];
    const warn = (code: string, row: SourceRow, text: string): void =>
      void warnings.push({ code, message: `${this.at(row)}: ${text}` });
    if (this.nameIsValue || numbers.length === this.names.length || numbers.some((number) => /[.,]/.test(number)))
      warn(
        "NUMERIC_HEADER",
        header,
        `the header has numbers (${quoteList(numbers, 3)}) for names. ` +
          `If this ${unit} is data, give --no-header or add a header above it.`,
      );
    if (reordered)
      warn(
        "REORDERED_HEADER",
        reordered,
        "this row has the header's names in another order. It is read as data. " +
          "If files were joined here, give them one order of columns and remove it.",
      );
    if (firstLong && 2 * counts.long < counts.all)
      warn(
        "LONG_ROW",
        firstLong,
        "this row has more separators than most. If a cell holds one, put quotes around it, " +
          "since the cells after it are now in the wrong columns.",
      );
    return warnings;
  }
}
