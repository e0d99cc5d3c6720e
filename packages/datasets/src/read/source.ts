import { Inflater, isGzip } from "./gzip.js";

/** A file that can be read in parts, and more than once. */
export interface ByteSource {
  readonly size: number;
  /** From `start` up to `end`, or to the end of the file. */
  read(start: number, end: number): Uint8Array | Promise<Uint8Array>;
}

export const PIECE_BYTES = 65_536;

export const inMemory = (bytes: Uint8Array): ByteSource => ({
  size: bytes.length,
  read: (start, end) => bytes.subarray(start, end),
});

/** The file's contents in small pieces, unpacked if it is gzip. */
export async function* piecesOf(source: ByteSource, name: string): AsyncGenerator<Uint8Array> {
  const inflater = isGzip(await source.read(0, 2)) ? new Inflater(name) : undefined;
  for (let start = 0; start < source.size; start += PIECE_BYTES) {
    const bytes = await source.read(start, start + PIECE_BYTES);
    for (const piece of inflater?.push(bytes, start + PIECE_BYTES >= source.size) ?? [bytes])
      for (let at = 0; at < piece.length; at += PIECE_BYTES) yield piece.subarray(at, at + PIECE_BYTES);
  }
}
