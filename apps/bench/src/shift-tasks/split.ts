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
export interface ShiftTask<Name extends string = TableName> {
  readonly name: string;
  readonly table: Name;
  readonly task: Task;
  readonly label: string;
  /** Turns the label into 1 where this holds, and 0 elsewhere. */
  readonly positive?: CellCondition;
  readonly drop: readonly string[];
  readonly domain?: string;
  readonly source: Side;
  readonly target: Side;
  /** @default 4,000 and 2,000 */
  readonly mostRows?: Readonly<Record<"source" | "target", number>>;
  readonly knowledge: readonly RuleEntry[];
  /** Log loss or RMSE of scikit-learn and skada on the same rows. `best` names the best of 14 systems. */
  readonly baselines?: { readonly best: string } & Readonly<
    Record<"bestLoss" | "randomForest" | "boostedTrees" | "linear", number>
  >;
}

const MOST_ROWS = { source: 4000, target: 2000 };

/** `target` has neither the label nor the domain, and `truth` is the same rows with the label. */
export type Split = Readonly<Record<"train" | "target" | "truth", Table>>;

export interface Draw {
  /** Decides which rows are kept past a cap. @default 0 */
  readonly seed?: number;
  /** Lowers the cap on the rows that are trained on. */
  readonly rows?: number;
  /** The target is a quarter of the source's rows, which are then not trained on. @default false */
  readonly noShift?: boolean;
}

export function splitTask(whole: Table, task: ShiftTask<string>, draw: Draw = {}): Split {
  const { label, domain, positive } = task;
  const inputs = whole.columns.filter((name) => ![label, domain, ...task.drop].includes(name));
  const labelled = matchCells(whole, label, {});
  function part(name: string, chosen: readonly number[], columns: readonly string[]): Table {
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
  const { source, target } = drawRows(whole, task, draw);
  return {
    train: part("the source", source, [...inputs, ...(domain && !draw.noShift ? [domain] : []), label]),
    target: part("the target", target, inputs),
    truth: part("the target", target, [...inputs, label]),
  };
}

function drawRows(
  whole: Table,
  task: ShiftTask<string>,
  { seed = 0, rows = Infinity, noShift = false }: Draw,
): Record<"source" | "target", number[]> {
  function rowsOf(side: "source" | "target"): number[] {
    const { column, ...condition } = task[side];
    const matches = matchCells(whole, column, condition);
    const matching = [...matches.keys()].filter((row) => matches[row] === 1);
    return smallestHashes(matching, (task.mostRows ?? MOST_ROWS)[side], seed);
  }
  const source = rowsOf("source");
  if (!noShift) return { source: smallestHashes(source, rows, seed), target: rowsOf("target") };
  const held = new Set(smallestHashes([...source.keys()], Math.floor(source.length / 4), "labelled"));
  const kept = source.filter((_, at) => !held.has(at));
  return { source: smallestHashes(kept, rows, seed), target: source.filter((_, at) => held.has(at)) };
}

/** The `most` numbers with the smallest hashes, in order. The peers in Python draw the same ones. */
export function smallestHashes(rows: readonly number[], most: number, salt: number | string): number[] {
  return rows
    .map((row) => ({ row, hash: createHash("sha256").update(`${salt}:${row}`).digest("hex") }))
    .sort((first, second) => (first.hash < second.hash ? -1 : 1))
    .slice(0, most)
    .map(({ row }) => row)
    .sort((first, second) => first - second);
}
