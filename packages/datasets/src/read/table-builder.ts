import { InputError } from "@shiftwise/core";
import { checkLimit, counted, fold, quote, quoteList } from "@shiftwise/table/reading";
import type { Table } from "@shiftwise/table";
import { lengthWithoutBlanks, type SourceRow } from "./delimited.js";
import { DoubtfulRows } from "./doubtful-rows.js";
import type { RowRun } from "./regular-lines.js";
import type { Heading, RowPacker } from "./row-packer.js";

/** A rule under the header, or a row of units that has none to give. */
const DASHES = /^[-–—=:]+$/;

/** Where files were joined, a byte-order mark before the first name keeps its quotes from being read as such. */
const isName = (cell: string, name: string): boolean =>
  fold(cell) === name || (cell.startsWith('"') && fold(cell) === `"${name}"`);

/** Passes on the rows under a header, and refuses any that do not fit it. It knows nothing of the file's format. */
export class TableBuilder {
  private readonly hasHeader: boolean;
  private readonly names: readonly string[];
  private readonly foldedNames: readonly string[];
  /** The places of the columns that have had neither a name nor a value. */
  private readonly blank: Set<number>;
  private readonly doubts: DoubtfulRows;
  private first?: SourceRow;

  /** In a file without a header, `header` is the first row, which is then still to be added. */
  constructor(
    private readonly rows: RowPacker,
    private readonly unit: Table["lineUnit"],
    private readonly header: SourceRow,
  ) {
    const { cells } = header;
    this.hasHeader = rows.options.header !== false;
    this.names = this.hasHeader ? cells.slice(0, lengthWithoutBlanks(cells)) : cells.map(() => "");
    checkLimit(rows.name, "columns", this.names.length);
    this.checkNamesDiffer();
    this.foldedNames = this.names.map(fold);
    this.doubts = new DoubtfulRows(header, this.names, (row) => this.at(row));
    this.blank = new Set(this.names.flatMap((name, index) => (name === "" ? [index] : [])));
  }

  add(row: SourceRow): void {
    const { cells, line, stored = cells } = row;
    const width = this.names.length;
    if (cells.length < width || lengthWithoutBlanks(cells) > width) throw this.ragged(row);
    if (this.foldedNames.every((name, index) => isName(cells[index]!, name)))
      throw new InputError(
        "REPEATED_HEADER",
        `${this.at(row)}: the header of ${this.unit} ${this.header.line} is repeated, as when files are joined. ` +
          `Remove this ${this.unit}.`,
      );
    this.first ??= row;
    this.doubts.add(row);
    for (const index of this.blank) if (cells[index] !== "") this.blank.delete(index);
    this.rows.add(stored, line, width);
  }

  /** Adds many rows at once, if `split` gives them at this table's width and none needs a closer look. */
  addRun(split: (width: number) => RowRun | undefined, line: number): boolean {
    const run = this.rows.takesRuns && this.blank.size === 0 ? split(this.names.length) : undefined;
    if (!run || !this.doubts.addRun(run)) return false;
    this.rows.addRun(run, line);
    return true;
  }

  finish(): Heading {
    const { names, first, unit } = this;
    const { name } = this.rows;
    if (!first)
      throw new InputError(
        "EMPTY_TABLE",
        `${name} has a header (${quoteList(names)}) but no rows. Add rows below it, or give --no-header if it is data.`,
      );
    const warnings = this.doubts.warnings(unit);

    const kept = [...names.keys()].filter((index) => !this.blank.has(index));
    const firstCells = first.cells.filter((cell) => cell !== "");
    if (kept.length > 1 && firstCells.every((cell) => DASHES.test(cell)))
      warnings.push({
        code: "ROW_OF_DASHES",
        message: `${this.at(first)}: this row has only dashes. It is kept, so remove it if it is not data.`,
      });
    const taken = new Set(names);
    const columns = kept.map((index) => {
      if (names[index] !== "") return { name: names[index]!, index };
      let given = `column ${index + 1}`;
      while (taken.has(given)) given += "_";
      const message =
        `${name}: column ${index + 1} has no name, so it is called ${quote(given)}. ` +
        "If it only numbers the rows, leave it out with --drop.";
      if (this.hasHeader) warnings.push({ code: "UNNAMED_COLUMN", message });
      return { name: given, index };
    });
    return { columns, warnings, lineUnit: unit };
  }

  private at({ line }: SourceRow): string {
    return `${this.rows.name}, ${this.unit} ${line}`;
  }

  private checkNamesDiffer(): void {
    const places = new Map<string, number>();
    this.names.forEach((column, index) => {
      const first = places.get(column);
      if (column !== "" && first !== undefined)
        throw new InputError(
          "DUPLICATE_COLUMN",
          `${this.at(this.header)}: columns ${first + 1} and ${index + 1} are both named ${quote(column)}. ` +
            `Rename or remove one, or give --no-header if this ${this.unit} is data.`,
        );
      places.set(column, index);
    });
  }

  private ragged(row: SourceRow): InputError {
    const { cells, stored } = row;
    const width = this.names.length;
    const short = cells.length < width;
    const mend = short
      ? `Give it a cell for each column, empty if the value is missing, or remove the ${this.unit}.`
      : stored
        ? "Name every column, or remove what stands beside the table."
        : "Put quotes around a cell that holds the separator, name every column, or give the separator with --delimiter.";
    const found = counted(short ? cells.length : lengthWithoutBlanks(cells), "cell");
    const model = `${this.hasHeader ? "the header on " : ""}${this.unit} ${this.header.line}`;
    return new InputError(
      "RAGGED_ROW",
      `${this.at(row)}: this row has ${found} (${quoteList(cells, 3)}), but ${model} has ${width}. ${mend}`,
    );
  }
}
