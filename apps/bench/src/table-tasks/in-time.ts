// The tasks whose target is later than their source, as a stream of periods.
import { readTimes, selectRows, type Table } from "@shiftwise/datasets";
import { chosenTasks, type TableTask } from "./tasks.js";

export const tasksInTime = (): TableTask[] => chosenTasks().filter(({ shift }) => shift === "time");

/** The rows by their time. Those of one time stay in the table's order. */
export function inTimeOrder(table: Table, time: string): Table {
  const { values } = readTimes(table, time);
  return selectRows(
    table,
    [...values.keys()].sort((first, second) => values[first]! - values[second]!),
  );
}

/** The rows from one share of the table up to another. */
export function stretchOf(table: Table, from: number, to: number): Table {
  const [first, end] = [from, to].map((share) => Math.floor(share * table.rows + 1e-9)) as [number, number];
  return selectRows(
    table,
    Array.from({ length: end - first }, (_, at) => first + at),
  );
}
