import { type Matrix, takeRows } from "@shiftwise/core";
import { columnOf, mean, moments, rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import { fitEncoder, matchName, selectRows, type Table } from "@shiftwise/datasets";
import { lineResiduals } from "../data/line-residuals.js";
import type { LabelTask } from "../tasks/task.js";

/** An effect counts from this many standard errors, and this size in standard deviations of the label. */
const EFFECT = { errors: 2.5, size: 0.06 };
const MOST = { rows: 4000, features: 100 };

/** Whether columns that are no inputs tell something about the labels that a line through the inputs does not. */
export function labelsDependOn(
  columns: readonly string[],
  table: Table,
  { x, y, task }: { readonly x: Matrix; readonly y: Float64Array; readonly task: LabelTask },
): boolean {
  const stride = Math.ceil(table.rows / MOST.rows);
  const rows = upTo(Math.ceil(table.rows / stride)).map((at) => at * stride);
  const some = selectRows(table, rows);
  const present = columns.filter((name) => matchName(table.columns, name) !== undefined).slice(0, MOST.features);
  const left = fitEncoder(some, present).encode(some).x;
  const inputs = takeRows(x, rows);
  const residuals = task.asNumbers(Float64Array.from(rows, (row) => y[row]!)).map((labels) => {
    const { sd } = moments(labels);
    return lineResiduals(inputs, labels, upTo(x.cols)).map((residual) => residual / (sd || 1));
  });
  const tried = Math.min(MOST.features, left.cols);
  const errors = Math.sqrt(EFFECT.errors ** 2 + 2 * Math.log(tried * residuals.length));
  return upTo(tried).some((col) => {
    const values = columnOf(left, col);
    const { mean: centre, sd } = moments(values);
    return residuals.some((residual) => {
      const products = residual.map((each, row) => (each * (values[row]! - centre)) / (sd || 1));
      return (
        Math.abs(mean(products)) > Math.max(EFFECT.size, (errors * rootMeanSquare(products)) / Math.sqrt(rows.length))
      );
    });
  });
}
