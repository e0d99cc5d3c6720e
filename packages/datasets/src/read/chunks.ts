import { InputError } from "@shiftwise/core";
import { ColumnSurvey, missingCells, notationOf, unpack } from "@shiftwise/table/reading";
import type { Table } from "@shiftwise/table";
import { blocksOf, readerFor } from "./formats.js";
import { checkReadOptions, type ReadOptions } from "./options.js";
import { type Block, RowPacker } from "./row-packer.js";
import type { ByteSource } from "./source.js";
import { addUp, refuseTotalsRow, type Sums, totalsWord } from "./totals.js";

/** A table that is never in memory as a whole. */
export interface ChunkedTable extends Pick<Table, "name" | "columns" | "rows" | "warnings"> {
  /** Reads the file again, and gives its rows in order. Each cell means what it would in the whole table. */
  chunks(): AsyncIterable<Table>;
}

const CHUNK = { rows: 8192, cells: 2 ** 17 };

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
  for await (last of blocksOf(read, surveyed))
    last.cells.forEach((cells, index) => (surveys[index] ??= new ColumnSurvey(missing)).add(unpack(cells)));

  const end = surveyed.tableOf(last!);
  const settled = end.columns.map((column, at) => {
    const survey = surveys[surveyed.indices[at]!]!.finish({ table: end, name: column });
    return [column, { ...survey, ...notationOf({ table: end, name: column }) }] as const;
  });
  const notation = { ...end.notation, columns: Object.fromEntries(settled) };
  const isOneChunk = end.rows === surveyed.count;

  async function* chunks(): AsyncGenerator<Table> {
    if (isOneChunk) {
      yield end;
      return;
    }
    const rows = new RowPacker(name, checked, size);
    for await (const block of blocksOf(read, rows)) yield { ...surveyed.tableOf(block), notation };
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
