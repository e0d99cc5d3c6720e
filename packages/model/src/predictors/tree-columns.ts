import type { Matrix } from "@shiftwise/core";

/** One column as trees read it. Trees need no indicators, and find their own way for a blank. */
export type TreeColumn = {
  /** A value's one feature, or the indicators of a column's categories. */
  readonly features: readonly number[];
  /** Whether the column is the place, in `features`, of the indicator that is on. */
  readonly isCoded?: boolean;
  /** The feature that marks a blank. */
  readonly flag?: number;
};

/** `[rows, columns]`, with NaN for a blank value, and where no indicator is on. */
export function treeColumnsOf(columns: readonly TreeColumn[], x: Matrix): Matrix {
  const { rows, cols, data } = x;
  // This spares a large table of numbers a copy.
  if (
    columns.length === cols &&
    columns.every(({ features, isCoded, flag }, at) => features[0] === at && !isCoded && flag === undefined)
  )
    return x;
  const values = new Float32Array(rows * columns.length).fill(NaN);
  for (let row = 0, at = 0; row < rows; row++)
    for (const { features, isCoded, flag } of columns) {
      const start = row * cols;
      if (isCoded) {
        for (let place = 0; place < features.length; place++)
          if (data[start + features[place]!]! > 0.5) values[at] = place;
      } else if (flag === undefined || data[start + flag] !== 1) values[at] = data[start + features[0]!]!;
      at++;
    }
  return { rows, cols: columns.length, data: values };
}
