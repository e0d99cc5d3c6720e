import { cholesky, type Matrix } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";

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

  const size = used.length;
  const centres = used.map((col) => mean(rows.map((row) => x.data[row * x.cols + col]!)));
  const [gram, pull] = [new Float64Array(size * size), new Float64Array(size)];
  const cells = new Float64Array(size);
  function read(row: number): void {
    for (let at = 0; at < size; at++) cells[at] = x.data[row * x.cols + used[at]!]! - centres[at]!;
  }
  for (const row of rows) {
    read(row);
    for (let first = 0; first < size; first++) {
      pull[first]! += cells[first]! * (y[row]! - centre);
      for (let second = 0; second < size; second++) gram[first * size + second]! += cells[first]! * cells[second]!;
    }
  }
  for (let at = 0; at < size; at++) gram[at * size + at] = 1.001 * gram[at * size + at]! + 0.1;
  const slopes = cholesky({ rows: size, cols: size, data: gram }).solve({ rows: size, cols: 1, data: pull }).data;
  return y.map((label, row) => {
    read(row);
    let rest = label - centre;
    for (let at = 0; at < size; at++) rest -= slopes[at]! * cells[at]!;
    return rest;
  });
}
