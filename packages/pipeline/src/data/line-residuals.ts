import type { Matrix } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import { centred, ridgeSlopes } from "./ridge.js";

/** The line is fitted to an even sample of this many cells, and to no more columns than this. */
const MOST = { cells: 300_000, columns: 200 };
/** A line with fewer rows for each slope would fit the labels whatever they are. */
const ROWS_PER_SLOPE = 3;

/** What a ridge line through the `fitted` rows leaves of every row's label. It sees only the given `columns` of `x`. */
export function lineResiduals(
  x: Matrix,
  y: Float64Array,
  columns: readonly number[],
  fitted: readonly number[] = upTo(x.rows),
): Float64Array {
  const used = columns.length <= Math.min(MOST.columns, fitted.length / ROWS_PER_SLOPE) ? columns : [];
  const stride = Math.ceil((fitted.length * (used.length + 1)) / MOST.cells);
  const rows = fitted.filter((_, at) => at % stride === 0);
  const centre = mean(rows.map((row) => y[row]!));
  if (used.length === 0) return y.map((label) => label - centre);

  const own = used.map((col) => centred(x, rows, col));
  const centres = Float64Array.from(own, (column) => column.centre);
  const slopes = ridgeSlopes(
    own.map(({ values }) => values),
    Float64Array.from(rows, (row) => y[row]! - centre),
    (squares) => 1.001 * squares + 0.1,
  );
  const residuals = new Float64Array(y.length);
  for (let row = 0; row < y.length; row++) {
    let rest = y[row]! - centre;
    for (let at = 0; at < used.length; at++) rest -= slopes[at]! * (x.data[row * x.cols + used[at]!]! - centres[at]!);
    residuals[row] = rest;
  }
  return residuals;
}
