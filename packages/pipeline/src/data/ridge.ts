import { cholesky, dot, type Matrix } from "@shiftwise/core";
import { mean } from "@shiftwise/core/statistics";

/** The given rows' values in one column, less their mean. */
export function centred(
  { cols, data }: Matrix,
  rows: ArrayLike<number>,
  col: number,
): { values: Float64Array; centre: number } {
  const values = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) values[at] = data[rows[at]! * cols + col]!;
  const centre = mean(values);
  for (let at = 0; at < rows.length; at++) values[at]! -= centre;
  return { values, centre };
}

/** The slopes of `y` on centred columns, by least squares. `stiffen` gives a column's sum of squares with its ridge. */
export function ridgeSlopes(
  columns: readonly Float64Array[],
  y: Float64Array,
  stiffen: (squares: number) => number,
): Float64Array {
  const size = columns.length;
  const gram = new Float64Array(size * size);
  columns.forEach((own, first) => {
    gram[first * size + first] = stiffen(dot(own, own));
    for (let second = 0; second < first; second++)
      gram[first * size + second] = gram[second * size + first] = dot(own, columns[second]!);
  });
  const pull = { rows: size, cols: 1, data: Float64Array.from(columns, (own) => dot(own, y)) };
  return cholesky({ rows: size, cols: size, data: gram }).solve(pull).data;
}
