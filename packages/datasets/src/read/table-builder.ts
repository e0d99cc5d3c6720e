import { InputError, type Warning } from "@shiftwise/core";
import { isNumber } from "../cells/number.js";
import { checkLimit } from "../limits.js";
import { counted, quote, quoteList } from "../messages.js";
import { fold } from "../spelling.js";
import { cellAt, TextPacker } from "../table/packed-text.js";
import type { Table } from "../table/table.js";
import type { SourceRow } from "./delimited.js";

/** A rule under the header, or a row of units that has none to give. */
const DASHES = /^[-–—=:]+$/;

const lengthWithoutBlanks = (cells: readonly string[]): number => cells.findLastIndex((cell) => cell !== "") + 1;

/** Gathers the rows under a header, and refuses any that do not fit it. It knows nothing of the file's format. */
export class TableBuilder {
  private readonly names: readonly string[];
  private readonly foldedNames: readonly string[];
  private readonly packers: readonly TextPacker[];
  private readonly lines: number[] = [];

  constructor(
    private readonly name: string,
    private readonly header: SourceRow,
  ) {
    this.names = header.cells.slice(0, lengthWithoutBlanks(header.cells));
    checkLimit(name, "columns", this.names.length);
    this.checkNamesDiffer();
    this.foldedNames = this.names.map(fold);
    this.packers = this.names.map(() => new TextPacker());
  }

  add(row: SourceRow): void {
    const { cells, line } = row;
    const width = this.names.length;
    if (cells.length < width || lengthWithoutBlanks(cells) > width) throw this.ragged(row);
    if (this.foldedNames.every((name, index) => fold(cells[index]!) === name))
      throw new InputError(
        "REPEATED_HEADER",
        `${this.name}, line ${line}: the header of line ${this.header.line} is repeated, as when files are joined. ` +
          "Remove this line.",
      );
    checkLimit(this.name, "rows", this.lines.push(line));
    checkLimit(this.name, "cells", this.lines.length * width);
    for (let index = 0; index < width; index++) this.packers[index]!.push(cells[index]!);
  }

  finish(): Omit<Table, "notation"> {
    const { name, header, names, lines } = this;
    if (lines.length === 0)
      throw new InputError(
        "EMPTY_TABLE",
        `${name} has a header (${quoteList(names)}) but no rows. Add rows below it, or export the file again.`,
      );
    const warnings: Warning[] = [];
    if (names.every(isNumber))
      warnings.push({
        code: "NUMERIC_HEADER",
        message:
          `${name}, line ${header.line}: the column names are all numbers. ` +
          "If this line is data, add a header above it.",
      });

    const kept = this.packers
      .map((packer, index) => ({ index, cells: packer.finish() }))
      .filter(({ index, cells }) => names[index] !== "" || cells.text !== "");
    if (kept.length > 1 && kept.every(({ cells }) => DASHES.test(cellAt(cells, 0))))
      warnings.push({
        code: "ROW_OF_DASHES",
        message: `${name}, line ${lines[0]}: this row is all dashes. It is kept, so remove it if it is not data.`,
      });
    const taken = new Set(names);
    const columns = kept.map(({ index }) => {
      if (names[index] !== "") return names[index]!;
      let given = `column ${index + 1}`;
      while (taken.has(given)) given += "_";
      warnings.push({
        code: "UNNAMED_COLUMN",
        message:
          `${name}: column ${index + 1} has no name, so it is called ${quote(given)}. ` +
          "If it only numbers the rows, leave it out with --drop.",
      });
      return given;
    });
    const cells = kept.map((column) => column.cells);
    return { name, columns, rows: lines.length, warnings, lines: Int32Array.from(lines), lineUnit: "line", cells };
  }

  private checkNamesDiffer(): void {
    const places = new Map<string, number>();
    this.names.forEach((column, index) => {
      const first = places.get(column);
      if (column !== "" && first !== undefined)
        throw new InputError(
          "DUPLICATE_COLUMN",
          `${this.name}, line ${this.header.line}: columns ${first + 1} and ${index + 1} are both named ` +
            `${quote(column)}. Rename or remove one, or add a header if this line is data.`,
        );
      places.set(column, index);
    });
  }

  private ragged({ cells, line }: SourceRow): InputError {
    const width = this.names.length;
    const short = cells.length < width;
    const mend = short
      ? "Give it a cell for each column, empty if the value is missing, or remove the line."
      : "Put quotes around a cell that holds the separator, name every column, or give the separator with --delimiter.";
    const found = counted(short ? cells.length : lengthWithoutBlanks(cells), "cell");
    return new InputError(
      "RAGGED_ROW",
      `${this.name}, line ${line}: this row has ${found} (${quoteList(cells, 3)}), ` +
        `but the header on line ${this.header.line} has ${width}. ${mend}`,
    );
  }
}
