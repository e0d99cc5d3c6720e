import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Benchmark } from "../benchmark.js";
import { measureCommand } from "../measured-command.js";
import { timedCsv, withTimedModel } from "../timed-model.js";

export const predictTime: Benchmark = {
  name: "predict-time",
  summary: "Rows a second that predict takes from CSV to CSV, with 32 draws of a 12-50-50-1 network",
  run: ({ quick }) =>
    withTimedModel(quick, async (cwd) => {
      const rows = quick ? 100 : 200_000;
      await writeFile(join(cwd, "rows.csv"), timedCsv(2, rows));
      const { seconds, clockSeconds, megabytes } = measureCommand("predict model rows.csv --out predictions.csv", cwd);
      const metrics = { rowsPerSecond: rows / clockSeconds, rowsPerProcessorSecond: rows / seconds, megabytes };
      return { metrics, rows };
    }),
};
