import crc32 from "crc-32";
import { checkLimit, quote } from "@shiftwise/table/reading";
import type { ColumnMetaData, FileMetaData, PageHeader } from "hyparquet";
// hyparquet reads page headers only here, a path that its `exports` offer. Without them no page can be checked first.
// eslint-disable-next-line no-restricted-imports
import { parquetHeader } from "hyparquet/src/column.js";
import type { ByteSource } from "./source.js";

/** As in a Parquet file's own index, which many writers leave out. The size includes the header. */
interface PageLocation {
  readonly offset: bigint;
  readonly compressed_page_size: number;
  readonly first_row_index: bigint;
}

/** A page's header holds its least and greatest value, which may be long texts. */
const HEADER_BYTES = { usual: 2 ** 12, most: 2 ** 24 };

const isSize = (size: unknown): size is number => Number.isInteger(size) && (size as number) >= 0;

async function headerAt(source: ByteSource, start: number): Promise<PageHeader & { length: number }> {
  async function read(size: number): Promise<PageHeader & { length: number }> {
    const { buffer, byteOffset, length } = await source.read(start, start + size);
    const reader = { view: new DataView(buffer, byteOffset, length), offset: 0 };
    return { ...parquetHeader(reader), length: reader.offset };
  }
  return read(HEADER_BYTES.usual).catch(() => read(HEADER_BYTES.most));
}

/** `unpacked` is told each page's size. The library trusts the headers, and a damaged one can make it loop for ever. */
async function pagesOf(
  source: ByteSource,
  column: ColumnMetaData,
  unpacked: (size: number) => void,
): Promise<PageLocation[]> {
  let offset = Number(column.dictionary_page_offset || column.data_page_offset);
  const end = offset + Number(column.total_compressed_size);
  const pages: PageLocation[] = [];
  let values = 0;
  while (values < column.num_values) {
    const header = await headerAt(source, offset);
    const { compressed_page_size: stored, uncompressed_page_size: size, dictionary_page_header: dictionary } = header;
    const isDictionary = header.type === "DICTIONARY_PAGE";
    const data = header.type === "DATA_PAGE" ? header.data_page_header : header.data_page_header_v2;
    const count = (isDictionary ? dictionary : data)?.num_values;
    const most = isDictionary ? 8 * size + 1 : Number(column.num_values) - values;
    if (!isSize(stored) || !isSize(size) || !isSize(count) || count > most || offset + header.length + stored > end)
      throw new Error("a page's sizes do not fit");
    unpacked(size);
    const start = offset + header.length;
    if (header.crc !== undefined && crc32.buf(await source.read(start, start + stored)) !== header.crc)
      throw new Error(`a page of the column ${quote(column.path_in_schema[0]!)} fails its checksum`);
    if (!isDictionary) {
      pages.push({
        offset: BigInt(offset),
        compressed_page_size: header.length + stored,
        first_row_index: BigInt(values),
      });
      values += count;
    }
    offset += header.length + stored;
  }
  return pages;
}

/**
 * Checks the file's checksums, and its sizes against the limits and each other. For each group of rows, it gives the pages of each column
 * that has one value a row, so that a few rows can be read without the rest.
 */
export async function indexPages(
  source: ByteSource,
  { row_groups }: FileMetaData,
  name: string,
): Promise<Record<string, PageLocation[]>[]> {
  const total = { rows: 0, values: 0, bytes: 0 };
  const unpacked = (size: number): void => checkLimit(`${name}, unpacked,`, "bytes", (total.bytes += size));
  const groups = [];
  for (const { num_rows, columns } of row_groups) {
    checkLimit(name, "rows", (total.rows += Math.abs(Number(num_rows))));
    const flat: [string, PageLocation[]][] = [];
    for (const column of columns.map(({ meta_data }) => meta_data!)) {
      checkLimit(name, "cells", (total.values += Number(column.num_values)));
      if (!(column.num_values >= num_rows)) throw new Error("a column is cut short");
      const pages = await pagesOf(source, column, unpacked);
      if (column.path_in_schema.length === 1 && column.num_values === num_rows)
        flat.push([column.path_in_schema[0]!, pages]);
    }
    groups.push(Object.fromEntries(flat));
  }
  return groups;
}
