import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { tableFromRecords } from "@shiftwise/datasets";
import { fitTable, loadModel } from "@shiftwise/pipeline";
import type { Benchmark } from "../benchmark.js";
import { measureCommand } from "../measured-command.js";
import { median } from "../statistics.js";
import { timedCsv, timedRecords, withTimedModel } from "../timed-model.js";

export const updateTime: Benchmark = {
  name: "update-time",
  summary: "Seconds to update a model with 100 labelled rows, from the shell and in a running program",
  run: ({ quick }) =>
    withTimedModel(quick, async (cwd) => {
      await writeFile(join(cwd, "new.csv"), timedCsv(2, 100));
      const costs = Array.from({ length: quick ? 1 : 9 }, () =>
        measureCommand("fit new.csv --label y --from model --out updated", cwd),
      );
      const [from, rows] = [
        await loadModel(await readFile(join(cwd, "model"))),
        tableFromRecords(timedRecords(2, 100)),
      ];
      const calls: number[] = [];
      while (calls.length < costs.length) {
        const start = performance.now();
        await fitTable(rows, { label: "y", from });
        calls.push((performance.now() - start) / 1000);
      }
      return {
        metrics: {
          commandSeconds: median(costs.map(({ clockSeconds }) => clockSeconds)),
          librarySeconds: median(calls),
        },
      };
    }),
};
