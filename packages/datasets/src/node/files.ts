import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { InputError } from "@shiftwise/core";
import { LIMITS } from "@shiftwise/table";
import { checkLimit } from "@shiftwise/table/reading";
import { parseSvmlight, type SparseRows, type SvmlightOptions } from "../arrays/svmlight.js";
import { damagedGzip, isGzip } from "../read/gzip.js";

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
export async function* limitedPieces(pipe: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const piece of pipe) {
    checkLimit(name, "bytes", (size += piece.length));
    yield piece;
  }
}

/** Runs `read`, and turns a fault of the path into an `InputError`. */
export async function explained<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    const fault = FAULTS[(cause as NodeJS.ErrnoException).code ?? ""];
    throw fault ? new InputError(fault[0], `${path || '""'} ${fault[1]}`, { cause }) : cause;
  }
}

/** A file's bytes. A path that cannot be read, or a file past the size limit, is an `InputError`. */
export function readBytes(path: string): Promise<Uint8Array> {
  return explained(path, async () => {
    const status = await stat(path);
    checkLimit(path, "bytes", status.size);
    const pieces: Uint8Array[] = [];
    if (!status.isFile()) for await (const piece of limitedPieces(createReadStream(path), path)) pieces.push(piece);
    const bytes = status.isFile() ? await readFile(path) : Buffer.concat(pieces);
    // Not a Buffer, whose `slice` does not copy.
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  });
}

/** The contents of a data set's file, gzipped or not. Node's own inflater is quicker than pako. */
export async function readUnpacked(path: string): Promise<Uint8Array> {
  const bytes = await readBytes(path);
  if (!isGzip(bytes)) return bytes;
  const unpacked = await promisify(gunzip)(bytes, { maxOutputLength: LIMITS.bytes, chunkSize: 2 ** 20 }).catch(
    (cause: unknown) => {
      throw damagedGzip(path, cause);
    },
  );
  return new Uint8Array(unpacked.buffer, unpacked.byteOffset, unpacked.length);
}

/** Reads an svmlight file, gzipped or not, whatever its extension. */
export async function readSvmlight(path: string, options: SvmlightOptions = {}): Promise<SparseRows> {
  return parseSvmlight(await readBytes(path), { ...options, name: path });
}
