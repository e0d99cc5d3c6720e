import type { Feature, Matrix, Warning } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { type Table, textColumn } from "@shiftwise/datasets";
import type { LabelTask } from "../tasks/task.js";

const ROWS = { least: 50, most: 3000 };
/** The share of a constant's error that one column may leave, and still look like the label in disguise. */
const LEFT = 0.005;

interface Suspect {
  readonly column: string;
  readonly warning: Warning;
}

/** Warns of columns that give the label away by themselves, and of counters. `x` is of the rows of `table`. */
export function suspectColumns(
  table: Table,
  x: Matrix,
  features: readonly Feature[],
  y: Float64Array,
  task: LabelTask,
): Suspect[] {
  if (x.rows < ROWS.least) return [];
  const rows = upTo(Math.min(x.rows, ROWS.most)).map((at) => Math.floor(at * Math.max(1, x.rows / ROWS.most)));
  const sampled = (values: Float64Array): Float64Array => Float64Array.from(rows, (row) => values[row]!);
  const labels = sampled(y);
  const byColumn = new Map<string, number[]>();
  features.forEach(({ column }, at) => byColumn.set(column, [...(byColumn.get(column) ?? []), at]));

  return [...byColumn].flatMap(([column, own]): Suspect[] => {
    const isOrdered = features[own[0]!]!.role === "value";
    const cellsOf = (at: number): Float64Array => Float64Array.from(rows, (row) => x.data[row * x.cols + at]!);
    // Categories are put in the order of their labels, which is the best case for them.
    const single = isOrdered ? own[0] : own.find((at) => features[at]!.role === "effect");
    const values = single === undefined ? meanLabels(own.map(cellsOf), labels) : cellsOf(single);
    if (isOrdered && isCounter(columnOf(x, own[0]!), () => textColumn(table, column))) {
      const message = `${table.name}: column "${column}" counts the rows, as an identifier does. If it is one, leave it out with --drop.`;
      return [{ column, warning: { code: "IDENTIFIER_COLUMN", message } }];
    }
    // With one input, to predict well from it is the whole job.
    if (byColumn.size < 2 || task.unexplained(values, labels) > LEFT) return [];
    const message =
      `${table.name}: column "${column}" gives the label away almost exactly. If it is not known at the time of ` +
      "predicting, leave it out with --drop.";
    return [{ column, warning: { code: "LIKELY_LEAK", message } }];
  });
}

/** Whole numbers that never repeat, and fill most of their range. */
function isCounter(encoded: Float64Array, cells: () => string[]): boolean {
  if (new Set(encoded.subarray(0, 200)).size < Math.min(200, encoded.length)) return false;
  const sorted = Float64Array.from(cells(), Number).sort();
  const isNext = (value: number, at: number): boolean => Number.isInteger(value) && value !== sorted[at - 1];
  return sorted.every(isNext) && sorted.at(-1)! - sorted[0]! < 2 * sorted.length;
}

function meanLabels(indicators: readonly Float64Array[], labels: Float64Array): Float64Array {
  const means = indicators.map((indicator) => mean(labels, indicator) || 0);
  return labels.map((_, row) => indicators.reduce((sum, indicator, at) => sum + indicator[row]! * means[at]!, 0));
}
