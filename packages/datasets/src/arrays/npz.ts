import { type HostTensor, InputError, isInputError } from "@shiftwise/core";
import { checkLimit } from "@shiftwise/table/reading";
import { damaged, parseNpy } from "./npy.js";

const MAX_ARRAYS = 1000;

/**
 * The arrays of a file from NumPy's `savez` or `savez_compressed`, by name and row-major. They may hold booleans,
 * integers, float32 or float64; NaN stays NaN. Pickled objects are refused.
 */
export async function parseNpz(bytes: Uint8Array, name = "The file"): Promise<Record<string, HostTensor>> {
  checkLimit(name, "bytes", bytes.length);
  const files = await unpack(bytes, name).catch((cause: unknown) => {
    throw isInputError(cause) ? cause : damaged(name, `it cannot be unzipped (${(cause as Error).message})`, cause);
  });
  if (files.size === 0) throw damaged(name, "it holds no arrays");
  let values = 0;
  const checkSize = (size: number): void => checkLimit(name, "cells", (values += size));
  return Object.fromEntries([...files].map(([key, file]) => [key, parseNpy(file, `"${key}" in ${name}`, checkSize)]));
}

async function unpack(bytes: Uint8Array, name: string): Promise<Map<string, Uint8Array>> {
  // Loaded on first use, so that programs which read only tables start no slower.
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } = await import("@zip.js/zip.js");
  const archive = new ZipReader(new Uint8ArrayReader(bytes), { checkCrc32: true, useWebWorkers: false });
  const entries = [];
  let [count, size] = [0, 0];
  for await (const entry of archive.getEntriesGenerator()) {
    if (++count > MAX_ARRAYS)
      throw new InputError("TOO_LARGE", `${name} has more than ${MAX_ARRAYS} arrays, which is the limit. Stack them.`);
    // The library stops at an entry's stated size, so this bounds the memory.
    checkLimit(`${name}, unpacked,`, "bytes", (size += entry.uncompressedSize));
    if (!entry.directory && entry.filename.endsWith(".npy")) entries.push(entry);
  }
  const files = new Map<string, Uint8Array>();
  for (const entry of entries) {
    const key = entry.filename.slice(0, -".npy".length);
    if (files.has(key)) throw damaged(name, `it has two arrays named "${key}"`);
    files.set(key, await entry.getData(new Uint8ArrayWriter()));
  }
  return files;
}
