import { InputError } from "@shiftwise/core";
import { checkLimit } from "@shiftwise/table/reading";
import { LIMITS, type Table } from "@shiftwise/table";
import { forEachRow, guessDelimiter, SAMPLE_LETTERS, type SourceRow } from "./delimited.js";
import { Grid } from "./grid.js";
import { checkReadOptions, type ReadOptions } from "./options.js";
import { RegularLines } from "./regular-lines.js";
import { RowPacker } from "./row-packer.js";
import { PIECE_BYTES } from "./source.js";
import { countLineEnds, longestLine, toText } from "./text.js";
import { refuseTotalsRow } from "./totals.js";

/** The first line with which a file tells Excel its separator. */
const SEPARATOR_LINE = /^"?sep=([^"\n])"?(?=\n)/i;

function badQuote(name: string, { line, quoteFault }: SourceRow): InputError {
  const fault = quoteFault === "unclosed" ? "is never closed" : "is not closed at the end of its cell";
  return new InputError(
    "BAD_QUOTE",
    `${name}, line ${line}: a quote that opens a cell ${fault}. ` +
      'Close or remove it, and write a quote inside a quoted cell twice ("").',
  );
}

function startOfLine(text: string, lineEndsBefore: number): number {
  let start = 0;
  for (let passed = 0; passed < lineEndsBefore; passed++) start = text.indexOf("\n", start) + 1;
  return start;
}

/** Reads delimited text that comes in pieces. Where the pieces end makes no difference. */
export class CsvParser {
  private readonly grid: Grid;
  private readonly regular = new RegularLines();
  private delimiter?: string;
  /** Text that is still to be read. It starts a row, at `place`. */
  private pending = "";
  private place = { line: 1, followsBlank: false };
  private awaited = SAMPLE_LETTERS;

  constructor(private readonly rows: RowPacker) {
    this.grid = new Grid(rows, "line");
  }

  push(text: string): void {
    this.pending += text;
    if (this.pending.length <= this.awaited) return;
    if (this.delimiter !== undefined) return this.readPending(false);
    // What has piled up is read in pieces too, since all but the first few may be runs.
    this.delimiter = this.chooseDelimiter();
    const start = this.pending;
    [this.pending, this.awaited] = ["", 0];
    for (let at = 0; at < start.length; at += PIECE_BYTES) this.push(start.slice(at, at + PIECE_BYTES));
  }

  end(): void {
    this.readPending(true);
    this.rows.close({ ...this.grid.finish(), delimiter: this.delimiter });
  }

  private chooseDelimiter(): string {
    const declared = SEPARATOR_LINE.exec(this.pending);
    this.pending = this.pending.slice(declared?.[0].length);
    return this.rows.options.delimiter ?? declared?.[1] ?? guessDelimiter(this.pending);
  }

  private readPending(isLast: boolean): void {
    const { name } = this.rows;
    checkLimit(name, "lineLength", longestLine(this.pending));
    const delimiter = (this.delimiter ??= this.chooseDelimiter());
    const text = isLast ? this.pending : this.pending.slice(0, this.pending.lastIndexOf("\n") + 1);
    const [{ line }, lines] = [this.place, countLineEnds(text)];
    checkLimit(name, "lines", line + lines);
    let read = text.length;
    const onRow = (row: SourceRow): boolean => {
      if (!row.quoteFault) this.grid.add(row);
      else {
        // A quoted cell may go on in the next piece.
        read = startOfLine(text, row.line - this.place.line);
        if (isLast || row.quoteFault === "misplaced" || text.length - read > LIMITS.lineLength)
          throw badQuote(name, row);
      }
      return !row.quoteFault;
    };
    if (this.grid.addRun((width) => this.regular.split(text, delimiter, lines, width), line))
      this.place = { line: line + lines, followsBlank: false };
    else if (text !== "")
      this.place = forEachRow(text, delimiter, onRow, this.place, (...blank) => this.grid.skip(...blank));
    this.pending = this.pending.slice(read);
    this.awaited = 2 * this.pending.length;
  }
}

/** Reads delimited text, gzipped or not. `name` is what messages call it. */
export function parseCsv(input: Uint8Array | string, options: ReadOptions & { name?: string } = {}): Table {
  const rows = new RowPacker(options.name ?? "The table", checkReadOptions(options));
  const parser = new CsvParser(rows);
  parser.push(toText(input, rows.name, options.encoding));
  parser.end();
  const table = rows.tableOf(rows.take()[0]!);
  refuseTotalsRow(table);
  return table;
}
