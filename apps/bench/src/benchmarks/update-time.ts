import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Benchmark } from "../benchmark.js";
import { measureCommand } from "../measured-command.js";
import { median } from "../statistics.js";
import { timedCsv, withTimedModel } from "../timed-model.js";

export const updateTime: Benchmark = {
  name: "update-time",
  summary: "Seconds from the shell to update a model with 100 labelled rows of 12 columns",
  run: ({ quick }) =>
    withTimedModel(quick, async (cwd) => {
      await writeFile(join(cwd, "new.csv"), timedCsv(2, 100));
      const costs = Array.from({ length: quick ? 1 : 9 }, () =>
        measureCommand("fit new.csv --label y --from model --out updated", cwd),
      );
      return { metrics: { updateSeconds: median(costs.map(({ clockSeconds }) => clockSeconds)) } };
    }),
};
