import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatCsv, type Table, textColumn } from "@shiftwise/datasets";
import { loadTable } from "@shiftwise/datasets/node";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { type Cost, measureCommand } from "../measured-command.js";
import { type ShiftTask, splitTask } from "../shift-tasks/split.js";
import tasks from "../shift-tasks/tasks.json" with { type: "json" };
import { jobCosts } from "./job-costs.js";

const TASK = (tasks as readonly ShiftTask[]).find(({ name }) => name === "physionet-to-micu")!;
const QUICK_ROWS = 60;

function toCsv(table: Table, most: number): string {
  const columns = table.columns.map((name) => textColumn(table, name));
  const cells = Array.from({ length: Math.min(most, table.rows) }, (_, row) => columns.map((column) => column[row]!));
  return formatCsv(table.columns, cells);
}

export async function runJobs(task: ShiftTask, whole: Table, { quick, log }: Settings): Promise<Result> {
  const tables = splitTask(whole, task);
  const cwd = mkdtempSync(join(tmpdir(), "shiftwise-"));
  function fitWith(jobs: number): Cost & { wall: number; model: Buffer } {
    const domain = task.domain ? ` --domain ${task.domain}` : "";
    const start = performance.now();
    const cost = measureCommand(
      `fit train.csv --target target.csv --label ${task.label}${domain} --knowledge rules.json --out model --jobs ${jobs}`,
      cwd,
    );
    const wall = (performance.now() - start) / 1000;
    log(`--jobs ${jobs}: ${wall.toFixed(1)} s`);
    return { ...cost, wall, model: readFileSync(join(cwd, "model")) };
  }
  try {
    for (const name of ["train", "target"] as const)
      writeFileSync(join(cwd, `${name}.csv`), toCsv(tables[name], quick ? QUICK_ROWS : Infinity));
    writeFileSync(join(cwd, "rules.json"), JSON.stringify(task.knowledge));
    const [one, two] = [fitWith(1), fitWith(2)];
    const metrics = {
      speedUp: one.wall / two.wall,
      identical: Number(one.model.equals(two.model)),
      ...{ oneJobSeconds: one.wall, oneJobCpuSeconds: one.seconds, oneJobMegabytes: one.megabytes },
      ...{ twoJobsSeconds: two.wall, twoJobsCpuSeconds: two.seconds, twoJobsMegabytes: two.megabytes },
      ...(await jobCosts(quick ? 10 : 200, process.env.SHIFTWISE_BENCH_REDIS)),
    };
    return { metrics, task: task.name };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const jobs: Benchmark = {
  name: "jobs",
  summary: "The default fit on a real shift with --jobs 1 and 2, and the cost of a job on a thread and on a queue",
  run: async (settings) => runJobs(TASK, await loadTable(TASK.table), settings),
};
