import { CholeskyDecomposition, EigenvalueDecomposition, Matrix as DenseMatrix } from "ml-matrix";
import { InputError } from "./errors.js";
import { type Matrix, toMatrix } from "./matrix.js";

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

/** Removes the asymmetry that rounding leaves in a product such as `A Aᵀ`, and refuses any more than that. */
function symmetric(matrix: Matrix): DenseMatrix {
  const whole = dense(matrix);
  const largest = (cells: DenseMatrix): number => DenseMatrix.abs(cells).max();
  if (
    whole.isEmpty() ||
    !whole.isSquare() ||
    largest(DenseMatrix.sub(whole, whole.transpose())) > 1e-5 * largest(whole)
  )
    throw new InputError(
      "NOT_SYMMETRIC",
      `The ${matrix.rows} × ${matrix.cols} matrix must be square, symmetric and not empty.`,
    );
  return DenseMatrix.add(whole, whole.transpose()).mul(0.5);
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
  const factored = new CholeskyDecomposition(symmetric(matrix));
  if (!factored.isPositiveDefinite())
    throw new InputError("NOT_POSITIVE_DEFINITE", "The matrix is not positive definite. Add a ridge to its diagonal.");
  const lower = factored.lowerTriangularMatrix;
  return {
    lower: plain(lower),
    logDeterminant: lower.diag().reduce((sum, pivot) => sum + 2 * Math.log(pivot), 0),
    solve(right) {
      checkInnerSizes("solve with", matrix, right);
      return plain(factored.solve(dense(right)));
    },
  };
}

/** Eigenvalues in rising order, with the unit eigenvectors as columns. */
export function symmetricEigen(matrix: Matrix): { values: Float64Array; vectors: Matrix<Float64Array> } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric(matrix), {
    assumeSymmetric: true,
  });
  return { values: Float64Array.from(realEigenvalues), vectors: plain(eigenvectorMatrix) };
}
