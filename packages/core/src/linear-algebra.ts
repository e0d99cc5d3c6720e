import { InputError } from "./errors.js";
import { factorInPanels, suitsPanels } from "./linear-algebra-panels.js";
import { type Matrix, toMatrix } from "./matrix.js";
import { EigenvalueDecomposition, Matrix as DenseMatrix } from "./ml-matrix.js";
import { factorInPlace, substitute } from "./triangular.js";

/** Refuses NaN, which the decompositions would pass on or never converge on. */
function dense(matrix: Matrix): DenseMatrix {
  const { rows, cols, data } = toMatrix(matrix);
  return DenseMatrix.from1DArray(rows, cols, data);
}

function plain(matrix: DenseMatrix): Matrix<Float64Array> {
  return { rows: matrix.rows, cols: matrix.columns, data: Float64Array.from(matrix.to1DArray()) };
}

function checkInnerSizes(job: string, left: Matrix, right: Matrix): void {
  if (left.cols !== right.rows)
    throw new InputError(
      "SHAPE_MISMATCH",
      `Cannot ${job} ${left.rows} × ${left.cols} and ${right.rows} × ${right.cols}: the inner sizes must agree.`,
    );
}

/** The lower triangle, without the asymmetry that rounding leaves in a product such as `A Aᵀ`. Any more is refused. */
function lowerHalf(matrix: Matrix): Matrix<Float64Array> {
  const { rows, cols, data: given } = toMatrix(matrix);
  const data = new Float64Array(given.length);
  let largest = 0;
  let largestGap = 0;
  for (let row = 0; row < rows && rows === cols; row++) {
    for (let col = 0; col <= row; col++) {
      const below = given[row * cols + col]!;
      const above = given[col * cols + row]!;
      // These seldom change, so a branch is quicker than `Math.max`.
      if (Math.abs(below) > largest) largest = Math.abs(below);
      if (Math.abs(above) > largest) largest = Math.abs(above);
      if (Math.abs(below - above) > largestGap) largestGap = Math.abs(below - above);
      data[row * cols + col] = (below + above) * 0.5;
    }
  }
  if (rows === 0 || rows !== cols || largestGap > 1e-5 * largest)
    throw new InputError("NOT_SYMMETRIC", `The ${rows} × ${cols} matrix must be square, symmetric and not empty.`);
  return { rows, cols, data };
}

function symmetric(matrix: Matrix): Matrix<Float64Array> {
  const { rows, cols, data } = lowerHalf(matrix);
  for (let row = 0; row < rows; row++)
    for (let col = 0; col < row; col++) data[col * cols + row] = data[row * cols + col]!;
  return { rows, cols, data };
}

export function transpose(matrix: Matrix): Matrix<Float64Array> {
  return plain(dense(matrix).transpose());
}

export function multiply(left: Matrix, right: Matrix): Matrix<Float64Array> {
  checkInnerSizes("multiply", left, right);
  return plain(dense(left).mmul(dense(right)));
}

/** A positive definite matrix `A`, factored once. */
export interface Cholesky {
  /** `L`, with `L Lᵀ = A`. */
  readonly lower: Matrix<Float64Array>;
  readonly logDeterminant: number;
  /** `X`, with `A X = right`. */
  solve(right: Matrix): Matrix<Float64Array>;
}

export function cholesky(matrix: Matrix): Cholesky {
  const lower = lowerHalf(matrix);
  if (!(suitsPanels(lower.rows) ? factorInPanels : factorInPlace)(lower))
    throw new InputError("NOT_POSITIVE_DEFINITE", "The matrix is not positive definite. Add a ridge to its diagonal.");
  let logDeterminant = 0;
  for (let at = 0; at < lower.data.length; at += lower.cols + 1) logDeterminant += 2 * Math.log(lower.data[at]!);
  let copy: Cholesky["lower"] | undefined;
  return {
    // A copy, so that a change to it cannot reach `solve`. Most callers never ask for one.
    get lower() {
      return (copy ??= { ...lower, data: lower.data.slice() });
    },
    logDeterminant,
    solve(right) {
      checkInnerSizes("solve with", matrix, right);
      return substitute(lower, toMatrix(right));
    },
  };
}

/** Eigenvalues in rising order, with the unit eigenvectors as columns. */
export function symmetricEigen(matrix: Matrix): { values: Float64Array; vectors: Matrix<Float64Array> } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(dense(symmetric(matrix)), {
    assumeSymmetric: true,
  });
  return { values: Float64Array.from(realEigenvalues), vectors: plain(eigenvectorMatrix) };
}

/** The sum of products of two lists of one length. */
export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < left.length; at++) sum += left[at]! * right[at]!;
  return sum;
}
