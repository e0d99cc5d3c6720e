// Splits within a task's training rows. Settings are chosen on these, so that the target's labels play no part.
import { selectRows, type Table, tableFromRecords, textColumn } from "@shiftwise/datasets";
import { smallestHashes, type Split } from "../shift-tasks/split.js";
import type { TableTask } from "./tasks.js";

const HELD_OUT = 0.25;

/** Each row's rank in the order in which rows are held out. Rows of one time or one domain share it. */
function ranksOf(train: Table, { shift, time, domain }: TableTask, noShift: boolean): number[] {
  const rows = Array.from({ length: train.rows }, (_, row) => row);
  const cells = noShift ? rows.map(String) : textColumn(train, shift === "time" ? time! : domain!);
  const values = [...new Set(cells)];
  const isHeldOut = new Set(smallestHashes([...values.keys()], Math.ceil(HELD_OUT * values.length), "validation"));
  if (noShift || shift === "place") {
    const ranks = new Map(values.map((value, at) => [value, isHeldOut.has(at) ? 0 : 1]));
    return cells.map((cell) => ranks.get(cell)!);
  }
  return cells.map((cell) => -(Number(cell) || Date.parse(cell)));
}

/** The target is the last quarter of the rows in time, a quarter of the domains or, without a shift, a quarter of the rows. */
export function validationSplit(train: Table, task: TableTask, noShift: boolean): Split {
  const ranks = ranksOf(train, task, noShift);
  const last =
    noShift || task.shift === "place" ? 0 : ranks.toSorted((a, b) => a - b)[Math.floor(HELD_OUT * train.rows)]!;
  const rowsOn = (isTarget: boolean): Table =>
    selectRows(
      train,
      [...ranks.keys()].filter((row) => ranks[row]! <= last === isTarget),
    );
  function without(table: Table, dropped: readonly (string | undefined)[]): Table {
    const columns = table.columns.filter((name) => !dropped.includes(name));
    const cells = columns.map((name) => textColumn(table, name));
    const records = Array.from({ length: table.rows }, (_, row) =>
      Object.fromEntries(columns.map((name, at) => [name, cells[at]![row]!])),
    );
    return tableFromRecords(records, "the target");
  }
  const truth = without(rowsOn(true), [task.domain]);
  return { train: rowsOn(false), target: without(truth, [task.label]), truth };
}
