import { rm, stat } from "node:fs/promises";
import { readBytes } from "@shiftwise/datasets/node";
import type { CheckpointStore } from "../stages/options.js";
import { writeOutput } from "./files.js";

export interface CheckpointFile extends CheckpointStore {
  /** Whether an unfinished fit had left the file. */
  readonly existed: boolean;
  /** Call it once the model is safely written. */
  remove(): Promise<void>;
}

/** Keeps checkpoints in one file, which is replaced atomically. With `resume` and no such file, a fit starts afresh. */
export async function checkpointFile(
  path: string,
  { resume = false, everySeconds }: { readonly resume?: boolean; readonly everySeconds?: number } = {},
): Promise<CheckpointFile> {
  const existed = (await stat(path).catch(() => undefined)) !== undefined;
  return {
    name: path,
    existed,
    everySeconds,
    resume: resume && existed ? await readBytes(path) : undefined,
    save: (bytes) => writeOutput(path, bytes),
    remove: () => rm(path, { force: true }),
  };
}
