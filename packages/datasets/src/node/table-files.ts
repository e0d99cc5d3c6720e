import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { type FileHandle, open, stat, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "@shiftwise/core";
import { checkLimit } from "@shiftwise/table/reading";
import type { Table } from "@shiftwise/table";
import { type ChunkedTable, readInChunks } from "../read/chunks.js";
import { looksLikeModel, readWhole } from "../read/formats.js";
import type { ReadOptions } from "../read/options.js";
import { type ByteSource, inMemory } from "../read/source.js";
import { explained, limitedPieces } from "./files.js";

const STANDARD_INPUT = "standard input";
/** What comes through a pipe is kept in memory up to this size, and past it in a temporary file. */
const MOST_HELD_BYTES = 2 ** 24;

type OpenSource = ByteSource & { readonly handle?: FileHandle };

function onDisk(handle: FileHandle, size: number): OpenSource {
  async function read(start: number, end: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - start));
    const { bytesRead } = await handle.read(bytes, 0, bytes.length, start);
    return bytes.subarray(0, bytesRead);
  }
  return { handle, size, read };
}

/** A pipe can be read only once. The copy loses its name at once, so that not even a kill leaves it behind. */
async function copyOf(pipe: AsyncIterable<Uint8Array>, name: string): Promise<OpenSource> {
  const held: Uint8Array[] = [];
  let handle: FileHandle | undefined;
  let size = 0;
  try {
    for await (const piece of limitedPieces(pipe, name)) {
      held.push(piece);
      if ((size += piece.length) <= MOST_HELD_BYTES) continue;
      if (!handle) {
        const path = join(tmpdir(), `shiftwise-${randomUUID()}`);
        handle = await open(path, "wx+", 0o600);
        await unlink(path);
      }
      for (const each of held.splice(0)) await handle.writeFile(each);
    }
  } catch (error) {
    await handle?.close();
    throw error;
  }
  return handle ? onDisk(handle, size) : inMemory(Buffer.concat(held));
}

async function openSource(path: string): Promise<OpenSource> {
  if (path === "-") {
    if (!process.stdin.readableEnded) return copyOf(process.stdin, STANDARD_INPUT);
    throw new InputError("BAD_OPTION", 'Standard input ("-") can be read only once. Name a file for the other table.');
  }
  return explained(path, async () => {
    const status = await stat(path);
    return status.isFile() ? onDisk(await open(path), status.size) : copyOf(createReadStream(path), path);
  });
}

/** Runs `use` on a file, a pipe or standard input (`-`), with the name that messages give it. */
async function withSource<Result>(
  path: string,
  use: (source: ByteSource, name: string) => Promise<Result>,
): Promise<Result> {
  const source = await openSource(path);
  try {
    return await use(source, path === "-" ? STANDARD_INPUT : path);
  } finally {
    await source.handle?.close();
  }
}

/** Reads a table in any format that `parseTable` knows. `-` is standard input. */
export function readTable(path: string, options: ReadOptions = {}): Promise<Table> {
  return withSource(path, (source, name) => readWhole(source, name, options));
}

/** As `readTable`, for a file that need not fit in memory. It stays open while `use` runs. */
export function withChunkedTable<Result>(
  path: string,
  options: ReadOptions,
  use: (table: ChunkedTable) => Promise<Result>,
): Promise<Result> {
  return withSource(path, async (source, name) => use(await readInChunks(source, name, options)));
}

/** The table in a file or, if it is a model file, its bytes. */
export function readTableOrModel(path: string, options: ReadOptions = {}): Promise<Table | Uint8Array> {
  return withSource(path, async (source, name) => {
    if (!looksLikeModel(await source.read(0, 16))) return readWhole(source, name, options);
    checkLimit(name, "bytes", source.size);
    return source.read(0, source.size);
  });
}
