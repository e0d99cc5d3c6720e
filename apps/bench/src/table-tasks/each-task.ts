import type { Table } from "@shiftwise/datasets";
import type { FitTableOptions } from "@shiftwise/pipeline";
import type { Settings } from "../benchmark.js";
import { eachSeed } from "../seeds.js";
import { type Split, splitTask } from "../shift-tasks/split.js";
import type { TableTask } from "./tasks.js";
import { validationSplit } from "./validation.js";

const QUICK = { tasks: 2, rows: 200 };

export interface TaskList {
  readonly tasks: readonly TableTask[];
  readonly load: (task: TableTask) => Promise<Table>;
}

/** Runs each task as one job, with its split and the options that name its columns and rules. */
export function eachTask<Row>(
  { tasks, load }: TaskList,
  { quick, validate, seedRunner, log }: Settings,
  run: (split: Split, options: FitTableOptions, task: TableTask) => Promise<Row>,
): Promise<Row[]> {
  const some = quick ? tasks.slice(0, QUICK.tasks) : tasks;
  return eachSeed({ seeds: some.length, seedRunner }, async (count) => {
    const task = some[count - 1]!;
    const split = splitTask(await load(task), task, { rows: quick ? QUICK.rows : undefined });
    const { label, domain, knowledge } = task;
    const options = { label, task: task.task, domain, knowledge };
    const row = await run(validate ? validationSplit(split.train, task, false) : split, options, task);
    log(JSON.stringify(row));
    return row;
  });
}
