import { InputError } from "@shiftwise/core";
import { ColumnSurvey, missingCells, notationOf } from "@shiftwise/table/reading";
import type { Table } from "@shiftwise/table";
import { blocksOf, readerFor } from "./formats.js";
import { checkReadOptions, type ReadOptions } from "./options.js";
import { type Block, RowPacker } from "./row-packer.js";
import type { ByteSource } from "./source.js";
import { addUp, refuseTotalsRow, type Sums, totalsWord } from "./totals.js";

/** A table that need not fit in memory. */
export interface ChunkedTable extends Pick<Table, "name" | "columns" | "rows" | "warnings"> {
  /** Gives the rows in order, reading a large file again. Each cell means what it would in the whole table. */
  chunks(): AsyncIterable<Table>;
}

interface ChunkSize {
  readonly rows: number;
  readonly cells: number;
  /** A table whose blocks take no more than this stays in memory, and is read only once. */
  readonly heldBytes?: number;
}

const CHUNK: ChunkSize = { rows: 8192, cells: 2 ** 17, heldBytes: 2 ** 25 };

const bytesOf = ({ cells }: Block): number =>
  cells.reduce((sum, { text, ends }) => sum + text.length + ends.buffer.byteLength, 0);

/**
 * Reads the file through once, to check its rows and to settle what any one of them may decide: the columns, and each
 * one's decimal mark and order of dates.
 */
export async function readInChunks(
  source: ByteSource,
  name: string,
  options: ReadOptions,
  size = CHUNK,
): Promise<ChunkedTable> {
  const checked = checkReadOptions(options);
  const read = await readerFor(source, name, checked);
  const missing = missingCells(options.missing ?? []);
  const surveyed = new RowPacker(name, checked, size);
  const surveys: ColumnSurvey[] = [];
  let last: Block | undefined;
  const held: Block[] = [];
  let room = size.heldBytes ?? 0;
  for await (last of blocksOf(read, surveyed)) {
    last.cells.forEach((cells, index) => (surveys[index] ??= new ColumnSurvey(missing)).add(cells));
    if ((room -= bytesOf(last)) >= 0) held.push(last);
    else held.length = 0;
  }

  const end = surveyed.tableOf(last!);
  const settled = end.columns.map((column, at) => {
    const survey = surveys[surveyed.indices[at]!]!.finish({ table: end, name: column });
    return [column, { ...survey, ...notationOf({ table: end, name: column }) }] as const;
  });
  const notation = { ...end.notation, columns: Object.fromEntries(settled) };
  const isOneChunk = end.rows === surveyed.count;

  async function* chunks(): AsyncGenerator<Table> {
    if (isOneChunk) yield end;
    else for await (const block of room >= 0 ? held : readAgain()) yield { ...surveyed.tableOf(block), notation };
  }

  async function* readAgain(): AsyncGenerator<Block> {
    const rows = new RowPacker(name, checked, size);
    yield* blocksOf(read, rows);
    if (rows.count !== surveyed.count)
      throw new InputError("FILE_CHANGED", `${name} changed while it was read. Try again once it is complete.`);
  }

  if (totalsWord(end) !== undefined) {
    let sums: Sums | undefined;
    for await (const chunk of chunks()) sums = addUp(chunk, sums);
    refuseTotalsRow(end, sums);
  }
  return { name, columns: end.columns, rows: surveyed.count, warnings: end.warnings, chunks };
}
