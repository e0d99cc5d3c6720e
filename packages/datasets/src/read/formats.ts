import { InputError } from "@shiftwise/core";
import type { Table } from "@shiftwise/table";
import { checkLimit } from "@shiftwise/table/reading";
import { concatUint8Arrays } from "uint8array-extras";
import { CsvParser } from "./csv.js";
import { isGzip, unzipped } from "./gzip.js";
import { JsonParser } from "./json.js";
import { checkReadOptions, type ReadOptions } from "./options.js";
import { type Block, type Reader, RowPacker } from "./row-packer.js";
import { type ByteSource, inMemory, piecesOf } from "./source.js";
import { TextStream } from "./text.js";
import { refuseTotalsRow } from "./totals.js";

const FIRST_BYTES = 256;
const STARTS_AS_JSON = /^\s*(?:\[\s*)?\{\s*"/;

/** Whether a file starts as a safetensors file does: with the length of a JSON header, in 8 bytes. */
export const looksLikeModel = (bytes: Uint8Array): boolean =>
  bytes[8] === "{".charCodeAt(0) && bytes.subarray(4, 8).every((byte) => byte === 0);

/** Gzip is unpacked to its end, so that damage or too great a size is found before any row is read. */
async function firstBytes(source: ByteSource, name: string): Promise<Uint8Array> {
  const stored = await source.read(0, FIRST_BYTES);
  if (!isGzip(stored)) return stored;
  let first: Uint8Array = new Uint8Array();
  for await (const piece of piecesOf(source, name))
    if (first.length < FIRST_BYTES) first = concatUint8Arrays([first, piece]);
  return first.subarray(0, FIRST_BYTES);
}

function textReader(source: ByteSource, Parser: typeof CsvParser | typeof JsonParser): Reader {
  return async function* (rows) {
    const text = new TextStream(rows.name, rows.options.encoding);
    const parser = new Parser(rows);
    for await (const piece of piecesOf(source, rows.name)) yield parser.push(text.tidy(text.decode(piece)));
    parser.push(text.tidy(text.decode()));
    parser.end();
  };
}

/** The reader for a file's format. The libraries for xlsx and Parquet are loaded on first use. */
export async function readerFor(source: ByteSource, name: string, options: ReadOptions): Promise<Reader> {
  checkLimit(name, "bytes", source.size);
  const first = await firstBytes(source, name);
  const startsWith = (mark: string): boolean => [...mark].every((letter, at) => first[at] === letter.charCodeAt(0));
  const extension = /\.(\w+)$/.exec(name.toLowerCase().replace(/\.gz$/, ""))?.[1];
  const whole = async (): Promise<Uint8Array> => unzipped(await source.read(0, source.size), name);

  if (looksLikeModel(first))
    throw new InputError("UNKNOWN_FORMAT", `${name} is a model file, not a table. Check the order of the arguments.`);
  if (startsWith("\xd0\xcf\x11\xe0"))
    throw new InputError(
      "UNKNOWN_FORMAT",
      `${name} is a workbook in the old xls format, or has a password. Save it as xlsx without one, or as CSV.`,
    );
  if (extension === "xlsx" || startsWith("PK\x03\x04"))
    return (await import("./xlsx.js")).openWorkbook(await whole(), name, options.sheet);
  if (extension === "parquet" || startsWith("PAR1\x15")) {
    const unpacked = isGzip(await source.read(0, 2)) ? inMemory(await whole()) : source;
    return (await import("./parquet.js")).openParquet(unpacked, name);
  }
  const isJson = extension
    ? ["json", "jsonl", "ndjson"].includes(extension)
    : STARTS_AS_JSON.test(new TextDecoder().decode(first));
  return textReader(source, isJson ? JsonParser : CsvParser);
}

export async function* blocksOf(read: Reader, rows: RowPacker): AsyncGenerator<Block> {
  const pauses = read(rows);
  while (!(await pauses.next()).done) yield* rows.take();
  yield* rows.take();
}

export async function readWhole(source: ByteSource, name: string, options: ReadOptions): Promise<Table> {
  const rows = new RowPacker(name, checkReadOptions(options));
  let only: Block | undefined;
  for await (const block of blocksOf(await readerFor(source, name, options), rows)) only = block;
  const table = rows.tableOf(only!);
  refuseTotalsRow(table);
  return table;
}

/**
 * Reads a table from a file's bytes: delimited text, JSON, JSON Lines, xlsx or Parquet, gzipped or not. `name` is the
 * file's name. Its extension tells the format, and messages use it.
 */
export function parseTable(bytes: Uint8Array, name: string, options: ReadOptions = {}): Promise<Table> {
  return readWhole(inMemory(bytes), name, options);
}
