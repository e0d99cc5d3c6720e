import { createHash } from "node:crypto";
import {
  type CellCondition,
  matchCells,
  selectRows,
  type Table,
  tableFromRecords,
  type Task,
  textColumn,
} from "@shiftwise/datasets";
import type { TableName } from "@shiftwise/datasets/node";
import type { RuleEntry } from "@shiftwise/domain-losses";

type Side = CellCondition & { readonly column: string };

/** One table, cut into a source and a target. */
export interface ShiftTask {
  readonly name: string;
  readonly table: TableName;
  readonly task: Task;
  readonly label: string;
  /** Turns the label into 1 where this holds, and 0 elsewhere. */
  readonly positive?: CellCondition;
  readonly drop: readonly string[];
  readonly domain?: string;
  readonly source: Side;
  readonly target: Side;
  readonly knowledge: readonly RuleEntry[];
  /** Log loss or RMSE of scikit-learn and skada on the same rows. `best` names the best of 14 systems. */
  readonly baselines?: { readonly best: string } & Readonly<
    Record<"bestLoss" | "randomForest" | "boostedTrees" | "linear", number>
  >;
}

const MOST_ROWS = { source: 4000, target: 2000 };

/** `target` has neither the label nor the domain, and `truth` is the same rows with the label. */
export function splitTask(whole: Table, task: ShiftTask): Record<"train" | "target" | "truth", Table> {
  const { label, domain, positive } = task;
  const inputs = whole.columns.filter((name) => ![label, domain, ...task.drop].includes(name));
  const labelled = matchCells(whole, label, {});
  function part(name: string, side: keyof typeof MOST_ROWS, columns: readonly string[]): Table {
    const chosen = rowsOf(whole, task[side], MOST_ROWS[side]);
    const rows = selectRows(
      whole,
      chosen.filter((row) => !Number.isNaN(labelled[row])),
    );
    const cells = columns.map((column) =>
      column === label && positive ? [...matchCells(rows, label, positive)] : textColumn(rows, column),
    );
    const records = Array.from({ length: rows.rows }, (_, row) =>
      Object.fromEntries(columns.map((column, at) => [column, cells[at]![row]!])),
    );
    return tableFromRecords(records, name);
  }
  return {
    train: part("the source", "source", [...inputs, ...(domain ? [domain] : []), label]),
    target: part("the target", "target", inputs),
    truth: part("the target", "target", [...inputs, label]),
  };
}

/** Past the cap, the rows with the smallest hashes of their numbers are kept, as they were for the baselines. */
function rowsOf(table: Table, { column, ...condition }: Side, most: number): number[] {
  const matches = matchCells(table, column, condition);
  return [...matches.keys()]
    .filter((row) => matches[row] === 1)
    .map((row) => ({ row, hash: createHash("sha256").update(`0:${row}`).digest("hex") }))
    .sort((first, second) => (first.hash < second.hash ? -1 : 1))
    .slice(0, most)
    .map(({ row }) => row)
    .sort((first, second) => first - second);
}
