import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKey, randomStream } from "@shiftwise/core";
import { formatCsv } from "@shiftwise/datasets";
import type { Benchmark } from "../benchmark.js";
import { measureCommand } from "../measured-command.js";

const COLUMNS = Array.from({ length: 12 }, (_, at) => `x${at}`);
/** As the model file's header spells it. */
const NETWORK = String.raw`\"hidden\":[50,50]`;

function table(seed: number, rows: number): string {
  const random = randomStream(createKey(seed));
  const cells = Array.from({ length: rows }, () => {
    const x = COLUMNS.map(() => random.normal());
    const y = Math.sin(2 * x[0]!) + x[1]! * x[2]! + x[3]! + 0.1 * random.normal();
    return [...x, y].map((value) => Math.round(1e4 * value) / 1e4);
  });
  return formatCsv([...COLUMNS, "y"], cells);
}

export const predictTime: Benchmark = {
  name: "predict-time",
  summary: "Rows a second that predict takes from CSV to CSV, with 32 draws of a 12-50-50-1 network",
  async run({ quick }) {
    const cwd = await mkdtemp(join(tmpdir(), "shiftwise-"));
    const [trainingRows, rows] = quick ? [8, 100] : [1000, 200_000];
    try {
      await writeFile(join(cwd, "train.csv"), table(1, trainingRows));
      await writeFile(join(cwd, "rows.csv"), table(2, rows));
      measureCommand("fit train.csv --label y --method source-only --out model", cwd);
      if (!(await readFile(join(cwd, "model"))).includes(NETWORK))
        throw new Error("The fit chose another network than the one to be timed.");
      const { seconds, clockSeconds, megabytes } = measureCommand("predict model rows.csv --out predictions.csv", cwd);
      const metrics = { rowsPerSecond: rows / clockSeconds, rowsPerProcessorSecond: rows / seconds, megabytes };
      return { metrics, rows };
    } finally {
      await rm(cwd, { recursive: true });
    }
  },
};
