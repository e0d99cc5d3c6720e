import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKey, randomStream } from "@shiftwise/core";
import { formatCsv } from "@shiftwise/datasets";
import { measureCommand } from "./measured-command.js";

const COLUMNS = [...Array.from({ length: 12 }, (_, at) => `x${at}`), "y"];
/** As the model file's header spells it. */
const NETWORK = String.raw`\"hidden\":[50,50]`;

function cells(seed: number, rows: number): number[][] {
  const random = randomStream(createKey(seed));
  return Array.from({ length: rows }, () => {
    const x = COLUMNS.slice(1).map(() => random.normal());
    const y = Math.sin(2 * x[0]!) + x[1]! * x[2]! + x[3]! + 0.1 * random.normal();
    return [...x, y].map((value) => Math.round(1e4 * value) / 1e4);
  });
}

export const timedCsv = (seed: number, rows: number): string => formatCsv(COLUMNS, cells(seed, rows));

export const timedRecords = (seed: number, rows: number): Record<string, number>[] =>
  cells(seed, rows).map((row) => Object.fromEntries(row.map((value, at) => [COLUMNS[at]!, value])));

export async function inNewFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "shiftwise-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Gives `use` a new folder whose file `model` is the default fit of such rows, with a 12-50-50-1 network. */
export const withTimedModel = <Result>(quick: boolean, use: (folder: string) => Promise<Result>): Promise<Result> =>
  inNewFolder(async (cwd) => {
    await writeFile(join(cwd, "train.csv"), timedCsv(1, quick ? 8 : 1000));
    measureCommand("fit train.csv --label y --out model --jobs 1", cwd);
    if (!(await readFile(join(cwd, "model"))).includes(NETWORK))
      throw new Error("The fit chose another network than the one to be timed.");
    return use(cwd);
  });
