import { createKey, dot, type Matrix, randomStream, rowOf, toMatrix } from "@shiftwise/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gibbsMatrices, type Side } from "../src/discrepancy/transport/gibbs-matrix.js";
import { mmd } from "../src/discrepancy/mmd.js";
import { distances, squaredDistances } from "../src/kernel.js";
import { eachLine, type PairOptions } from "@shiftwise/core/wasm";

const { normal } = randomStream(createKey(5));
const normals = (rows: number, cols: number, scale = 1): Matrix<Float64Array> => ({
  rows,
  cols,
  data: new Float64Array(rows * cols).map(() => scale * normal()),
});
const size = (max: number): fc.Arbitrary<number> => fc.integer({ min: 1, max });
const grid = (rows: number, cols: number, cell: (row: number, col: number) => number): Float64Array =>
  new Float64Array(rows * cols).map((_, at) => cell(Math.floor(at / cols), at % cols));

function plainSquares(left: Matrix, right: Matrix): Float64Array {
  return grid(left.rows, right.rows, (row, other) => {
    const [x, y] = [rowOf(left, row), rowOf(right, other)];
    let sum = 0;
    for (let at = 0; at < x.length; at++) sum += (x[at]! - y[at]!) * (x[at]! - y[at]!);
    return sum;
  });
}

/** Cells that are not visited are −1. */
function gathered(left: Matrix, right: Matrix, options: PairOptions): Float64Array {
  const data = new Float64Array(left.rows * right.rows).fill(-1);
  eachLine(left, right, options, (values, row, from) => data.set(values, row * right.rows + from));
  return data;
}

/** The largest error as a share of the expected value, in units of 2⁻⁵². An expected 0 must be met exactly. */
function worstError(found: Float64Array, expected: Float64Array): number {
  expect(found.length).toBe(expected.length);
  const errors = expected.map((value, at) => (found[at] === value ? 0 : Math.abs(found[at]! / value - 1)));
  return errors.reduce((worst, error) => Math.max(worst, error), 0) / Number.EPSILON;
}

test("distances have the bits of the plain formula, at any size and scale", () => {
  const scales = fc.constantFrom(1, 1e-160, 1e150, 1e300);
  const property = fc.property(size(33), size(41), size(13), scales, (rows, others, cols, scale) => {
    const [left, right] = [normals(rows, cols, scale), normals(others, cols, scale)];
    const expected = plainSquares(left, right);
    expect(gathered(left, right, {})).toEqual(expected);
    expect(squaredDistances(left, right).data).toEqual(expected);
    expect(distances(left, right).data).toEqual(expected.map(Math.sqrt));
  });
  // The last two take several blocks.
  const examples: [number, number, number, number][] = [
    [1, 1, 1, 1],
    [17, 4099, 1, 1],
    [17, 17, 9001, 1],
  ];
  fc.assert(property, { seed: 1, numRuns: 40, examples });
});

test.each([
  [1, 1],
  [7, 3],
  [19, 9001],
])("the lower lines of %i float32 rows of %i end at the diagonal", (rows, cols) => {
  const x = { rows, cols, data: Float32Array.from(normals(rows, cols).data) };
  const expected = plainSquares(x, x).map((squared, at) => (at % rows <= at / rows ? squared : -1));
  expect(gathered(x, x, { lower: true })).toEqual(expected);
});

test.each([-0, -1e-300, -1e-17, -1e-3, -0.5, -30, -708, -5e299])(
  "the kernel at a rate of %d is within 2 ulp",
  (rate) => {
    const [left, right] = [toMatrix([0, 1, 1e5]), toMatrix([0, ...normals(2000, 1).data])];
    const expected = plainSquares(left, right).map((squared) => (rate * squared < -708 ? 0 : Math.exp(rate * squared)));
    const found = gathered(left, right, { rate });
    expect(found[0]).toBe(1);
    expect(worstError(found, expected)).toBeLessThanOrEqual(2);
  },
);

test("Gibbs matrices that share a memory each give their plain entries and sums", () => {
  const shapes = fc.array(fc.tuple(size(11), size(11)), { minLength: 1, maxLength: 3 });
  const [sides, epsilons] = [fc.constantFrom<Side>("rows", "cols"), fc.constantFrom(1e300, 1, 3e-3, 1e-12)];
  const property = fc.property(shapes, sides, epsilons, (given, side, epsilon) => {
    const all = given.map(([rows, cols]) => normals(rows, cols));
    const matrices = gibbsMatrices(all, -400);
    const entries = all.map(({ rows, cols, data }, index) => {
      const [lines, length] = side === "rows" ? [rows, cols] : [cols, rows];
      // The second line has no mass.
      const scales = normals(length, 1, 50).data.fill(-Infinity, 1, 2);
      const exponent = (line: number, other: number): number =>
        scales[other]! - data[side === "rows" ? line * cols + other : other * cols + line]! / epsilon;
      const tops = grid(lines, 1, (line) => Math.max(...scales.map((_, other) => exponent(line, other))));
      expect(matrices[index]!.fill(side, scales, epsilon)).toEqual(tops);
      return grid(rows, cols, (row, col) => {
        const below = side === "rows" ? exponent(row, col) - tops[row]! : exponent(col, row) - tops[col]!;
        return below < -400 ? 0 : Math.exp(below);
      });
    });
    all.forEach(({ rows, cols, data }, index) => {
      const [matrix, entry] = [
        matrices[index]!,
        (row: number, col: number): number => entries[index]![row * cols + col]!,
      ];
      const [byRow, byCol] = [normals(rows, 1).data.map(Math.exp), normals(cols, 1).data.map(Math.exp)];
      const plan = grid(rows, cols, (row, col) => entry(row, col) * (byRow[row]! * byCol[col]!));
      const rowSums = byRow.map((_, row) => byCol.reduce((sum, factor, col) => sum + factor * entry(row, col), 0));
      const colSums = byCol.map((_, col) => byRow.reduce((sum, factor, row) => sum + factor * entry(row, col), 0));
      expect(worstError(matrix.scaled(byRow, byCol), plan)).toBeLessThanOrEqual(3);
      expect(matrix.cost(byRow, byCol)).toBe(dot(matrix.scaled(byRow, byCol), data));
      expect(worstError(matrix.sums("rows", byCol), rowSums)).toBeLessThanOrEqual(8);
      expect(worstError(matrix.sums("cols", byRow), colSums)).toBeLessThanOrEqual(8);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 100, examples: [[[[1, 1]], "cols", 1]] });
});

test.each([
  [5, 14],
  [14, 5],
])("mmd of %i and %i rows that take several blocks is the plain formula's", (n, m) => {
  const [source, target] = [normals(n, 9001), normals(m, 9001, 2)];
  const total = (left: Matrix, right: Matrix): number =>
    plainSquares(left, right).reduce((sum, squared) => sum + Math.exp(-squared / (2 * 150 ** 2)), 0);
  const within = (x: Matrix): number => (total(x, x) - x.rows) / (x.rows * (x.rows - 1));
  const expected = within(source) + within(target) - (2 * total(source, target)) / (n * m);
  expect(mmd({ source, target }, { bandwidth: 150 }).statistic).toBeCloseTo(expected, 12);
});
