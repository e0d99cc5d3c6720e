import type { Matrix } from "./matrix.js";

type Dense = Matrix<Float64Array>;

/** Overwrites a symmetric matrix, or its lower half, with its Cholesky factor. False if it is not positive definite. */
export function factorInPlace({ rows: size, data }: Dense): boolean {
  for (let col = 0; col < size; col++) {
    reduceColumn(data, size, col);
    const diagonal = col * size + col;
    if (!(data[diagonal]! > 0)) return false;
    const pivot = (data[diagonal] = Math.sqrt(data[diagonal]!));
    for (let at = diagonal + size; at < data.length; at += size) data[at]! /= pivot;
    data.fill(0, diagonal + 1, (col + 1) * size);
  }
  return true;
}

/** From the diagonal down, takes from each cell of a column its row's product with the pivot's row, as far as both are done. */
function reduceColumn(data: Float64Array, size: number, col: number): void {
  const pivotRow = col * size;
  let start = pivotRow;
  // Four rows at a time share the pivot row's loads, and their sums do not wait on each other.
  for (; start + 4 * size <= data.length; start += 4 * size) {
    let [a, b, c, d] = [0, 0, 0, 0];
    for (let from = pivotRow, to = start, end = from + col; from < end; from++, to++) {
      const value = data[from]!;
      a += value * data[to]!;
      b += value * data[to + size]!;
      c += value * data[to + 2 * size]!;
      d += value * data[to + 3 * size]!;
    }
    data[start + col]! -= a;
    data[start + col + size]! -= b;
    data[start + col + 2 * size]! -= c;
    data[start + col + 3 * size]! -= d;
  }
  for (; start < data.length; start += size) {
    let sum = 0;
    for (let at = 0; at < col; at++) sum += data[pivotRow + at]! * data[start + at]!;
    data[start + col]! -= sum;
  }
}

/** `X`, with `L Lᵀ X = right`: forward through `L`, then backward through `Lᵀ`. */
export function substitute({ rows: size, data: lower }: Dense, right: Matrix): Dense {
  const { cols } = right;
  const data = new Float64Array(right.data);
  function solveRow(row: number, first: number, end: number, start: number, stride: number): void {
    for (let other = first; other < end; other++) {
      const factor = lower[start + other * stride]!;
      for (let to = row * cols, from = other * cols, last = to + cols; to < last; to++, from++)
        data[to]! -= data[from]! * factor;
    }
    for (let at = row * cols; at < (row + 1) * cols; at++) data[at]! /= lower[row * size + row]!;
  }
  for (let row = 0; row < size; row++) solveRow(row, 0, row, row * size, 1);
  for (let row = size - 1; row >= 0; row--) solveRow(row, row + 1, size, row, size);
  return { rows: size, cols, data };
}
