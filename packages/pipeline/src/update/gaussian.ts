// A Gaussian process for each output, and a few slopes that all outputs share (Rasmussen and Williams, 2006, 2.7 and 5.4).
import { cholesky, dot, type Matrix, rowOf } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import type { ByOutput, Readings } from "./readings.js";

export interface GaussianModel {
  /** `[rows, rows]`: the prior covariance of each output's own change. */
  readonly covariance: Float64Array;
  /** A factor on the readings' variances. */
  readonly noise: number;
  /** At least one. Each slope has a standard normal prior times its `sd`. */
  readonly shared: readonly { readonly along: ByOutput; readonly sd: number }[];
}

export interface GaussianFit {
  /** The log of the readings' density, less a constant. */
  readonly evidence: number;
  /** The shared slopes' means. */
  readonly slopes: Float64Array;
  /** Given these slopes. An output's own change is the covariance times its pulls. */
  pulls(slopes: Float64Array): Float64Array[];
  /** The variance of each reading, given all the others. Its error is then that times its pull. */
  heldOutVariances(): Float64Array[];
}

/** The diagonal of the inverse of `L Lᵀ`. */
function inverseDiagonal({ rows: size, data: lower }: Matrix): Float64Array {
  const column = new Float64Array(size);
  return column.map((_, first) => {
    let squares = 0;
    for (let row = first; row < size; row++) {
      let sum = Number(row === first);
      for (let at = first; at < row; at++) sum -= lower[row * size + at]! * column[at]!;
      squares += (column[row] = sum / lower[row * size + row]!) ** 2;
    }
    return squares;
  });
}

export function fitGaussian({ covariance, noise, shared }: GaussianModel, readings: readonly Readings[]): GaussianFit {
  const [rows, cols] = [readings[0]!.values.length, shared.length + 1];
  // The products of the shared directions and, last, the readings, through the inverse covariance.
  const products = new Float64Array(cols * cols);
  let logDeterminant = 0;
  const outputs = readings.map(({ values, variances }, output) => {
    const data = covariance.slice();
    // The share of the prior keeps the matrix positive in rounding.
    variances.forEach(
      (variance, row) => (data[row * (rows + 1)]! += noise * variance + 1e-10 * data[row * (rows + 1)]!),
    );
    const factor = cholesky({ rows, cols: rows, data });
    const right = new Float64Array(rows * cols);
    shared.forEach(({ along, sd }, at) =>
      along[output]!.forEach((value, row) => (right[row * cols + at] = sd * value)),
    );
    values.forEach((value, row) => (right[row * cols + cols - 1] = value));
    const solved = factor.solve({ rows, cols, data: right });
    for (let start = 0; start < right.length; start += cols)
      for (let row = 0; row < cols; row++)
        for (let col = 0; col < cols; col++)
          products[row * cols + col]! += right[start + row]! * solved.data[start + col]!;
    logDeterminant += factor.logDeterminant;
    return { lower: factor.lower, solved };
  });

  const size = shared.length;
  const product = (row: number, col: number): number => (products[row * cols + col]! + products[col * cols + row]!) / 2;
  const square = (cell: (row: number, col: number) => number): Matrix<Float64Array> => ({
    ...{ rows: size, cols: size },
    data: new Float64Array(size * size).map((_, at) => cell(Math.floor(at / size), at % size)),
  });
  const precision = cholesky(
    square((row, col) => product(row, col) * (row === col ? 1 + 1e-9 : 1) + Number(row === col)),
  );
  const pull = Float64Array.from(upTo(size), (at) => product(at, size));
  const standard = precision.solve({ rows: size, cols: 1, data: pull }).data;
  return {
    evidence: (dot(pull, standard) - product(size, size) - logDeterminant - precision.logDeterminant) / 2,
    slopes: standard.map((slope, at) => slope * shared[at]!.sd),
    pulls(slopes) {
      const own = slopes.map((slope, at) => slope && slope / shared[at]!.sd);
      return outputs.map(({ solved }) =>
        new Float64Array(rows).map((_, row) => rowOf(solved, row)[size]! - dot(own, rowOf(solved, row))),
      );
    },
    heldOutVariances() {
      const spread = precision.solve(square((row, col) => Number(row === col)));
      return outputs.map(({ lower, solved }) =>
        inverseDiagonal(lower).map((inverse, row) => {
          const own = rowOf(solved, row);
          const bySlopes = upTo(size).reduce((sum, at) => sum + own[at]! * dot(rowOf(spread, at), own), 0);
          return 1 / Math.max(inverse - bySlopes, 1e-12 * inverse);
        }),
      );
    },
  };
}
