import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { InputError } from "@shiftwise/core";
import { parseSvmlight, type SparseRows, type SvmlightOptions } from "../arrays/svmlight.js";
import { checkLimit } from "../limits.js";
import { parseCsv } from "../read/csv.js";
import type { ReadOptions } from "../read/options.js";
import type { Table } from "../table/table.js";

const NOT_FOUND = ["FILE_NOT_FOUND", "does not exist. Check its spelling and the folder that you are in."] as const;
const FORBIDDEN = ["FILE_UNREADABLE", "may not be read by this user. Change its permissions, or use a copy."] as const;

/** By the system's error code. */
const FAULTS: Readonly<Record<string, readonly [code: string, words: string]>> = {
  ENOENT: NOT_FOUND,
  ENOTDIR: NOT_FOUND,
  ENAMETOOLONG: NOT_FOUND,
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EISDIR: ["NOT_A_FILE", "is a folder. Name a file inside it."],
  ELOOP: ["FILE_UNREADABLE", "is a link that leads back to itself. Name the file that it should lead to."],
  EBUSY: ["FILE_UNREADABLE", "is locked by another program. Close it there, or use a copy."],
};

/** A pipe has no size to check beforehand, and may never end. */
async function readPipe(path: string): Promise<Uint8Array> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of createReadStream(path) as AsyncIterable<Buffer>) {
    checkLimit(path, "bytes", (size += piece.length));
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** A file's bytes. A path that cannot be read, or a file past the size limit, is an `InputError`. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    const status = await stat(path);
    checkLimit(path, "bytes", status.size);
    const bytes = await (status.isFile() ? readFile(path) : readPipe(path));
    // Not a Buffer, whose `slice` does not copy.
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch (cause) {
    const fault = FAULTS[(cause as NodeJS.ErrnoException).code ?? ""];
    throw fault ? new InputError(fault[0], `${path || '""'} ${fault[1]}`, { cause }) : cause;
  }
}

/** Reads a file of delimited text, gzipped or not, whatever its extension. */
export async function readTable(path: string, options: ReadOptions = {}): Promise<Table> {
  return parseCsv(await readBytes(path), { ...options, name: path });
}

/** Reads an svmlight file, gzipped or not, whatever its extension. */
export async function readSvmlight(path: string, options: SvmlightOptions = {}): Promise<SparseRows> {
  return parseSvmlight(await readBytes(path), { ...options, name: path });
}
