import { InputError, type Warning } from "@shiftwise/core";
import { counted, quote } from "@shiftwise/table/reading";
import type { Table } from "@shiftwise/table";
import { SAMPLE_ROWS, type SourceRow } from "./delimited.js";
import { EmptyRowTally } from "./empty-rows.js";
import { findHeader } from "./header.js";
import type { Cell, Heading, RowPacker } from "./row-packer.js";
import { TableBuilder } from "./table-builder.js";

/** Takes rows of cells, as a spreadsheet has them, and finds the header among the first. */
export class Grid {
  private readonly top: SourceRow[] = [];
  private readonly warnings: Warning[] = [];
  private readonly empty = new EmptyRowTally();
  private headerLine = 0;
  private builder?: TableBuilder;
  private followsBlank = false;

  constructor(
    private readonly rows: RowPacker,
    private readonly unit: Table["lineUnit"],
  ) {}

  add(row: SourceRow): void {
    this.empty.endRun();
    if (this.builder) this.builder.add(row);
    else if (this.top.push(row) === SAMPLE_ROWS) this.start();
  }

  /** Whether the rows could be added at once. If not, they are still to be added. */
  addRun(...run: Parameters<TableBuilder["addRun"]>): boolean {
    const isAdded = this.builder?.addRun(...run) ?? false;
    if (isAdded) this.empty.endRun();
    return isAdded;
  }

  /** `hasCells`: the empty row has separators. */
  skip(line: number, hasCells: boolean): void {
    this.empty.add(line, hasCells);
  }

  /** For a format that has types. The row may be blank. */
  addStored(stored: readonly Cell[], line: number): void {
    const isBlank = stored.every((cell) => cell === "");
    if (isBlank) this.skip(line, stored.length > 0);
    else this.add({ cells: stored.map(String), stored, line, followsBlank: this.followsBlank });
    this.followsBlank = isBlank;
  }

  finish(): Heading {
    const heading = (this.builder ?? this.start()).finish();
    return {
      ...heading,
      warnings: [...this.warnings, ...heading.warnings],
      emptyRows: this.empty.finish(this.headerLine),
    };
  }

  private start(): TableBuilder {
    const { rows, top, unit } = this;
    if (top.length === 0)
      throw new InputError("EMPTY_TABLE", `${rows.name} is empty. Give a header and at least one row.`);
    const hasHeader = rows.options.header !== false;
    const place = hasHeader ? findHeader(top) : 0;
    const header = top[place]!;
    if (hasHeader) this.headerLine = header.line;
    if (place > 0) {
      const title = quote(top[0]!.cells.find((cell) => cell !== "")!);
      const message =
        `${rows.name}: ${unit} ${header.line} is read as the header, ` +
        `and the ${counted(place, unit)} of text above it (${title}) left out.`;
      this.warnings.push({ code: "LINES_ABOVE_HEADER", message });
    }
    const builder = new TableBuilder(rows, unit, header);
    for (const row of top.splice(0).slice(place + Number(hasHeader))) builder.add(row);
    return (this.builder = builder);
  }
}
