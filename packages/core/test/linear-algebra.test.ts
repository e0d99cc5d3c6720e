import { expect, test } from "vitest";
import { cholesky, type Matrix, multiply, symmetricEigen, toMatrix, transpose } from "../src/index.js";

const matrix = (rows: number, cols: number, ...cells: number[]): Matrix => ({
  rows,
  cols,
  data: new Float64Array(cells),
});
const square = (size: number, cell: (row: number, col: number) => number): Matrix =>
  toMatrix(Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, col) => cell(row, col))));
const near = (values: ArrayLike<number>): unknown[] => Array.from(values, (value) => expect.closeTo(value, 10));

const SIZE = 6;
const IDENTITY = square(SIZE, (row, col) => Number(row === col));
/** The second-difference matrix, whose determinant, inverse and spectrum are known. */
const LAPLACIAN = square(SIZE, (row, col) => [2, -1][Math.abs(row - col)] ?? 0);

test("multiply and transpose", () => {
  const wide = matrix(2, 3, 1, 2, 3, 4, 5, 6);
  expect(transpose(wide)).toEqual(matrix(3, 2, 1, 4, 2, 5, 3, 6));
  expect(multiply(wide, transpose(wide))).toEqual(matrix(2, 2, 14, 32, 32, 77));
});

test("a matrix without rows keeps its columns", () => {
  expect(transpose(matrix(0, 3))).toEqual(matrix(3, 0));
  expect(multiply(matrix(1, 0), matrix(0, 2))).toEqual(matrix(1, 2, 0, 0));
});

test("cholesky gives the factor, the determinant and the inverse", () => {
  expect(cholesky(matrix(2, 2, 4, 2, 2, 10)).lower).toEqual(matrix(2, 2, 2, 0, 1, 3));
  const factored = cholesky(LAPLACIAN);
  expect(factored.logDeterminant).toBeCloseTo(Math.log(SIZE + 1), 12);
  const inverse = square(SIZE, (row, col) => ((Math.min(row, col) + 1) * (SIZE - Math.max(row, col))) / (SIZE + 1));
  expect([...factored.solve(IDENTITY).data]).toEqual(near(inverse.data));
});

test.each([1, 1e-100, 1e100])("symmetricEigen gives the spectrum at a scale of %d", (scale) => {
  const { values, vectors } = symmetricEigen({ ...LAPLACIAN, data: LAPLACIAN.data.map((cell) => cell * scale) });
  const spectrum = Array.from({ length: SIZE }, (_, at) => 2 - 2 * Math.cos(((at + 1) * Math.PI) / (SIZE + 1)));
  expect([...values].map((value) => value / scale)).toEqual(near(spectrum));
  const diagonal = square(SIZE, (row, col) => (row === col ? spectrum[row]! : 0));
  expect([...multiply(transpose(vectors), multiply(LAPLACIAN, vectors)).data]).toEqual(near(diagonal.data));
});

test("asymmetry from rounding is forgiven", () => {
  expect(cholesky(matrix(2, 2, 2, 1, 1 + 1e-7, 2)).logDeterminant).toBeCloseTo(Math.log(3), 6);
});

test.each<[string, string, () => unknown]>([
  ["unequal inner sizes", "SHAPE_MISMATCH", () => multiply(matrix(1, 2, 1, 2), matrix(1, 2, 1, 2))],
  ["a right side of another size", "SHAPE_MISMATCH", () => cholesky(LAPLACIAN).solve(matrix(1, 1, 1))],
  ["an oblong matrix", "NOT_SYMMETRIC", () => cholesky(matrix(1, 2, 1, 2))],
  ["an empty matrix", "NOT_SYMMETRIC", () => symmetricEigen(matrix(0, 0))],
  ["asymmetry", "NOT_SYMMETRIC", () => symmetricEigen(matrix(2, 2, 1, 2, 3, 4))],
  ["asymmetry at a tiny scale", "NOT_SYMMETRIC", () => symmetricEigen(matrix(2, 2, 0, 1e-200, 0, 0))],
  ["an indefinite matrix", "NOT_POSITIVE_DEFINITE", () => cholesky(matrix(2, 2, 1, 2, 2, 1))],
  ["a singular matrix", "NOT_POSITIVE_DEFINITE", () => cholesky(matrix(2, 2, 1, 1, 1, 1))],
  ["NaN", "NOT_FINITE", () => symmetricEigen(matrix(2, 2, 1, 0, 0, NaN))],
])("%s is refused", (_, code, run) => {
  expect(run).toThrow(expect.objectContaining({ code }));
});
