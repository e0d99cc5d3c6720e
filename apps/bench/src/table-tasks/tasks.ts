import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { InputError } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import { readTable } from "@shiftwise/datasets/node";
import { chosenBy } from "../chosen-by.js";
import type { ShiftTask } from "../shift-tasks/split.js";
import tasks from "./tasks.json" with { type: "json" };

/** A real table with a shift in time or place. */
export interface TableTask extends ShiftTask<string> {
  readonly shift: "time" | "place";
  /** The column that orders the rows in time. */
  readonly time?: string;
  readonly labelType: "class" | "number" | "count" | "skewed" | "zero-inflated";
  /** Who made the data, where it is, and in words what was taken from it. */
  readonly data: Readonly<Record<"credit" | "licence" | "github" | "rows" | "label" | "split", string>>;
}

export const TABLE_TASKS = tasks as readonly TableTask[];

/** Those that `SHIFTWISE_TASKS` names, or else all. */
export function chosenTasks(): TableTask[] {
  const names = chosenBy(
    "SHIFTWISE_TASKS",
    TABLE_TASKS.map(({ name }) => name),
  );
  return TABLE_TASKS.filter(({ name }) => names.includes(name));
}

/** A task's table, from the first folder of `SHIFTWISE_DATA` that has it. */
export function loadTaskTable({ table, data }: TableTask): Promise<Table> {
  const file = join(table, `${table}.csv.gz`);
  const roots = (process.env.SHIFTWISE_DATA ?? "").split(delimiter).filter((root) => root !== "");
  const path = roots.map((root) => join(root, file)).find(existsSync);
  if (path !== undefined) return readTable(path);
  throw new InputError(
    "DATA_NOT_FOUND",
    `No folder of SHIFTWISE_DATA has ${file} (${data.credit}). It is prepared from ${data.github} on GitHub: ` +
      'see "The table tasks" in the README of @shiftwise/bench.',
  );
}
