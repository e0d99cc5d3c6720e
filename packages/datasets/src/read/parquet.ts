import { InputError } from "@shiftwise/core";
import { checkLimit, isNested, quote, shortened, toCell } from "@shiftwise/table/reading";
import { type Compressors, type FileMetaData, parquetMetadataAsync, parquetScan, parquetSchema } from "hyparquet";
import { unlessDamaged } from "./damaged.js";
import { indexPages } from "./parquet-pages.js";
import { ticksPerSecond } from "./parquet-times.js";
import type { Cell, Reader } from "./row-packer.js";
import type { ByteSource } from "./source.js";
import { nestedColumns } from "./nested-columns.js";

/** A group of rows may be the whole file, so it is decoded this many cells at a time. */
const CELLS_AT_ONCE = 150_000;
const ROWS_BETWEEN_PAUSES = 1024;
/** Where pandas keeps row names that have no name themselves. */
const ROW_NAMES = /^__index_level_\d+__$/;

/** The library itself unpacks only Snappy, which is by far the commonest. */
async function unpackersFor({ row_groups }: FileMetaData): Promise<Compressors | undefined> {
  const codecs = row_groups.flatMap(({ columns }) => columns.map(({ meta_data }) => meta_data?.codec));
  if (codecs.every((codec) => codec === "SNAPPY" || codec === "UNCOMPRESSED")) return undefined;
  const { compressors } = await import("hyparquet-compressors");
  if (!codecs.includes("ZSTD")) return compressors;
  // The usual unpacker grows to whatever a page holds. This one stops at the stated size, unless that is 0.
  const zstd = new (await import("zstddec")).ZSTDDecoder();
  await zstd.init();
  return { ...compressors, ZSTD: (input, size) => zstd.decode(input, Math.max(1, size)) };
}

export async function openParquet(source: ByteSource, name: string): Promise<Reader> {
  const guarded = <Result>(read: () => Promise<Result>): Promise<Result> => unlessDamaged(name, "Parquet", read);
  const file = {
    byteLength: source.size,
    async slice(start: number, end = source.size): Promise<ArrayBuffer> {
      const bytes = await source.read(start, end);
      return (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
    },
  };
  const { fields, columns, scan } = await guarded(async () => {
    const metadata = await parquetMetadataAsync(file);
    const all = parquetSchema(metadata).children.map(({ element }) => element);
    checkLimit(name, "columns", all.length);
    const pageLocationsByGroup = await indexPages(source, metadata, name);
    const options = { file, metadata, pageLocationsByGroup, compressors: await unpackersFor(metadata) };
    const fields = all.filter((field) => !ROW_NAMES.test(field.name));
    const ticks = new Map(ticksPerSecond(metadata, all).map((perSecond, at) => [all[at], perSecond]));
    const columns = fields.map((field, index) => {
      const perSecond = ticks.get(field);
      const stored = perSecond ? { as: "ticks" as const, perSecond } : undefined;
      return { name: field.name.trim() || `column ${index + 1}`, index, stored };
    });
    return { fields, columns, scan: await parquetScan(options) };
  });
  const seen = new Set<string>();
  for (const column of columns)
    if (seen.size === seen.add(column.name).size)
      throw new InputError("DUPLICATE_COLUMN", `${name} has two columns named ${quote(column.name)}. Rename one.`);

  async function readWindow(rowStart: number, rowEnd: number): Promise<ArrayLike<unknown>[]> {
    const window: ArrayLike<unknown>[] = [];
    for (const field of fields) window.push(await scan.readColumn({ column: field.name, rowStart, rowEnd }));
    if (window.some(({ length }) => length !== rowEnd - rowStart)) throw new Error("a column is cut short");
    return window;
  }

  function cellOf(value: unknown, index: number): Cell {
    const { stored } = columns[index]!;
    if (stored && (typeof value === "number" || typeof value === "bigint")) return Number(value) / stored.perSecond;
    return toCell(typeof value === "number" && fields[index]!.type === "FLOAT" ? shortened(value) : value);
  }

  return async function* (rows) {
    const nested = new Set<string>();
    const step = Math.ceil(CELLS_AT_ONCE / fields.length);
    for (const group of fields.length > 0 ? scan.ranges : [])
      for (let start = group.rowStart; start < group.rowEnd; start += step) {
        const end = Math.min(start + step, group.rowEnd);
        const window = await guarded(() => readWindow(start, end));
        for (let row = start; row < end; row++) {
          const cells = window.map((values, index) => {
            const value = values[row - start];
            if (isNested(value)) nested.add(columns[index]!.name);
            return cellOf(value, index);
          });
          rows.add(cells, row + 1);
          if (row % ROWS_BETWEEN_PAUSES === 0) yield;
        }
      }
    if (rows.count === 0) throw new InputError("EMPTY_TABLE", `${name} is empty. Give at least one row.`);
    rows.close({ columns, warnings: nestedColumns(name, [...nested]), lineUnit: "row" });
  };
}
