import type { Matrix } from "@shiftwise/core";
import { nearestCentre } from "./centres.js";

/** The share of the mean variance that is added to each column's, so that a constant column has a finite weight. */
const RIDGE = 0.01;

/** The Cholesky factor `[cols, cols]` of the rows' covariance about their nearest centres. */
export function spreadFactor(x: Matrix<Float64Array>, centres: Matrix<Float64Array>): Float64Array {
  const { rows, cols } = x;
  const lower = new Float64Array(cols * cols);
  const residual = new Float64Array(cols);
  for (let row = 0; row < rows; row++) {
    const centre = nearestCentre(centres, x, row);
    for (let i = 0; i < cols; i++) {
      const own = (residual[i] = x.data[row * cols + i]! - centres.data[centre * cols + i]!);
      if (own !== 0) for (let j = 0; j <= i; j++) lower[i * cols + j]! += (own * residual[j]!) / rows;
    }
  }
  let trace = 0;
  for (let i = 0; i < cols; i++) trace += lower[i * cols + i]!;
  // Rows with no spread at all give no unit, and keep the one that they came in.
  const ridge = trace > 0 ? (RIDGE * trace) / cols : 1;
  for (let i = 0; i < cols; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = lower[i * cols + j]!;
      for (let k = 0; k < j; k++) rest -= lower[i * cols + k]! * lower[j * cols + k]!;
      lower[i * cols + j] = i === j ? Math.sqrt(rest + ridge) : rest / lower[j * cols + j]!;
    }
  }
  return lower;
}

/** Replaces each row by `factor⁻¹ row`, after which Euclidean distances are Mahalanobis distances. */
export function whiten({ rows, cols, data }: Matrix<Float64Array>, factor: ArrayLike<number>): void {
  for (let start = 0; start < rows * cols; start += cols) {
    for (let i = 0; i < cols; i++) {
      let rest = data[start + i]!;
      for (let k = 0; k < i; k++) rest -= factor[i * cols + k]! * data[start + k]!;
      data[start + i] = rest / factor[i * cols + i]!;
    }
  }
}
