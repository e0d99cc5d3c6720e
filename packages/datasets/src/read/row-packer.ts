import type { Warning } from "@shiftwise/core";
import {
  checkLimit,
  type ColumnNotation,
  likelyDecimals,
  type PackedText,
  type StoredTime,
  TextPacker,
  typesAmong,
} from "@shiftwise/table/reading";
import { LIMITS, matchName, type Table } from "@shiftwise/table";
import type { ReadOptions } from "./options.js";
import type { RowRun } from "./regular-lines.js";

/** Text, or a number that the file stores as one. */
export type Cell = string | number;

/** A run of a file's rows. It lacks the columns that only later rows have. */
export interface Block {
  readonly lines: Int32Array;
  readonly cells: readonly PackedText[];
}

/** What a reader knows of a table once it has seen every row. */
export interface Heading {
  /** `index` is the column's place among a row's cells. */
  readonly columns: readonly { readonly name: string; readonly index: number; readonly stored?: StoredTime }[];
  readonly warnings: readonly Warning[];
  readonly lineUnit: Table["lineUnit"];
  readonly emptyRows?: Table["emptyRows"];
  readonly delimiter?: string;
}

/** Reads a file from its start into `rows`, pausing every few rows, and closes `rows` at the end. */
export type Reader = (rows: RowPacker) => AsyncGenerator<void> | Generator<void>;

const CELLS_SAMPLED = 50_000;

/** Packs the rows of any format into blocks, within the limits. */
export class RowPacker {
  count = 0;
  /** After `close`: where each of the table's columns is in a block. */
  indices: readonly number[] = [];
  private readonly blocks: Block[] = [];
  private packers: TextPacker[] = [];
  private lines: number[] = [];
  private letters = 0;
  /** Each column's first cells of text. */
  private readonly sample: string[][] = [];
  /** Whether a column has a stored number with a fraction, whose mark is then beyond doubt. */
  private readonly hasFraction: boolean[] = [];
  private readonly hasBlank: boolean[] = [];
  private layout?: Omit<Table, "rows" | "lines" | "cells">;

  constructor(
    readonly name: string,
    readonly options: ReadOptions,
    private readonly blockSize = { rows: Infinity, cells: Infinity },
  ) {}

  /** Takes the first `width` cells. A row may be wider or narrower than those before it. */
  add(cells: readonly Cell[], line: number, width = cells.length): void {
    const { name, packers, lines, blockSize } = this;
    checkLimit(name, "columns", width);
    checkLimit(name, "rows", ++this.count);
    checkLimit(name, "cells", this.count * Math.max(width, packers.length));
    while (packers.length < width) this.hasBlank[packers.push(new TextPacker(lines.length)) - 1] = this.count > 1;

    const isSampled = (this.count - 1) * packers.length < CELLS_SAMPLED;
    let { letters } = this;
    for (let index = 0; index < packers.length; index++) {
      const cell = cells[index] ?? "";
      const text = typeof cell === "number" ? this.spell(cell, index) : cell;
      if (cell === "") this.hasBlank[index] = true;
      else if (isSampled && typeof cell === "string") (this.sample[index] ??= []).push(cell);
      // A workbook or a Parquet file stores a repeated text once, however long it is. Stored numbers are short.
      if (typeof cell === "string") letters += text.length;
      if (letters > LIMITS.bytes) checkLimit(name, "bytes", letters);
      packers[index]!.push(text);
    }
    this.letters = letters;
    if (lines.push(line) >= blockSize.rows || lines.length * packers.length >= blockSize.cells) this.endBlock();
  }

  /** Whether the first rows, from which the notation is judged, have passed. */
  get takesRuns(): boolean {
    return this.count * this.packers.length >= CELLS_SAMPLED;
  }

  /** As `add` for each row, once it `takesRuns`. They are as wide as the earlier rows, and follow each other from `line`. */
  addRun({ rows, width, cells }: RowRun, line: number): void {
    const { name, blockSize } = this;
    checkLimit(name, "rows", (this.count += rows));
    checkLimit(name, "cells", this.count * width);
    checkLimit(name, "bytes", (this.letters += cells.text.length));
    const most = Math.min(blockSize.rows, Math.ceil(blockSize.cells / width));
    for (let first = 0; first < rows;) {
      const end = Math.min(rows, first + most - this.lines.length);
      for (let index = 0; index < width; index++)
        if (this.packers[index]!.pushRun(cells, index * rows + first, index * rows + end)) this.hasBlank[index] = true;
      while (first < end) this.lines.push(line + first++);
      if (this.lines.length === most) this.endBlock();
    }
  }

  close({ columns, warnings, lineUnit, emptyRows, delimiter }: Heading): void {
    if (this.lines.length > 0) this.endBlock();
    const { decimal, dateFormat, missing = [], types = {} } = this.options;
    const names = columns.map(({ name }) => name);
    const likelyDecimal = likelyDecimals(this.sample.filter(Boolean), delimiter);
    const known = Object.fromEntries(
      columns.flatMap(({ name, index, stored }): [string, ColumnNotation][] => {
        const notation = { ...(this.hasFraction[index] && { decimal: "." as const }), ...(stored && { stored }) };
        return Object.keys(notation).length > 0 ? [[name, notation]] : [];
      }),
    );
    this.indices = columns.map(({ index }) => index);
    this.layout = {
      name: this.name,
      columns: names,
      warnings,
      lineUnit,
      ...(emptyRows && { emptyRows }),
      notation: {
        decimal,
        dateFormat,
        missing: [...missing],
        likelyDecimal,
        hasBlanks: columns.some(({ index }) => this.hasBlank[index]),
        types: typesAmong(names, types),
        unusedTypes: Object.keys(types).filter((name) => matchName(names, name) === undefined),
        columns: known,
      },
    };
  }

  /** The blocks that have filled up since the last call. */
  take(): Block[] {
    return this.blocks.splice(0);
  }

  /** After `close`. */
  tableOf({ lines, cells }: Block): Table {
    const chosen = this.indices.map((index) => cells[index] ?? new TextPacker(lines.length).finish());
    return { ...this.layout!, rows: lines.length, lines, cells: chosen };
  }

  /** `--decimal` is about text, so a stored number is spelled to suit it. */
  private spell(value: number, index: number): string {
    const text = String(value);
    if (text.includes(".")) this.hasFraction[index] = true;
    return this.options.decimal === "," ? text.replace(".", ",") : text;
  }

  private endBlock(): void {
    this.blocks.push({ lines: Int32Array.from(this.lines), cells: this.packers.map((packer) => packer.finish()) });
    this.packers = this.packers.map(() => new TextPacker());
    this.lines = [];
  }
}
