import type { Key, Matrix } from "@shiftwise/core";
import { atMost } from "./samples.js";
import { eachLine } from "@shiftwise/core/wasm";

/** Enough pairs for a steady median. */
const MEDIAN_ROWS = 300;

/** `[left.rows, right.rows]`. */
export function squaredDistances(left: Matrix, right: Matrix): Matrix<Float64Array> {
  return suitsTiles(left, right) ? tiledDistances(left, right, false) : plainSquares(left, right);
}

/** `[left.rows, right.rows]`: Euclidean. */
export function distances(left: Matrix, right: Matrix): Matrix<Float64Array> {
  if (suitsTiles(left, right)) return tiledDistances(left, right, true);
  const squared = plainSquares(left, right);
  const { data } = squared;
  for (let at = 0; at < data.length; at++) data[at] = Math.sqrt(data[at]!);
  return squared;
}

/** Few rows or short lines do not repay the copies that SIMD needs. The bits are the same either way. */
function suitsTiles(left: Matrix, right: Matrix): boolean {
  return left.rows >= 16 && right.rows >= 16 && right.rows * left.cols >= 128;
}

function tiledDistances(left: Matrix, right: Matrix, root: boolean): Matrix<Float64Array> {
  const data = new Float64Array(left.rows * right.rows);
  eachLine(left, right, { root }, (values, row, from) => data.set(values, row * right.rows + from));
  return { rows: left.rows, cols: right.rows, data };
}

function plainSquares(left: Matrix, right: Matrix): Matrix<Float64Array> {
  const { cols, data: first } = left;
  const second = right.data;
  const data = new Float64Array(left.rows * right.rows);
  // Two rows of each side at a time share their loads. An odd last row is paired with itself.
  for (let row = 0; row < left.rows; row += 2) {
    const down = row + 1 < left.rows ? 1 : 0;
    for (let other = 0; other < right.rows; other += 2) {
      const across = other + 1 < right.rows ? 1 : 0;
      const [nextFrom, nextTo] = [down * cols, across * cols];
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let from = row * cols, to = other * cols, end = from + cols; from < end; from++, to++) {
        const x = first[from]!;
        const nextX = first[from + nextFrom]!;
        const y = second[to]!;
        const nextY = second[to + nextTo]!;
        a += (x - y) * (x - y);
        b += (x - nextY) * (x - nextY);
        c += (nextX - y) * (nextX - y);
        d += (nextX - nextY) * (nextX - nextY);
      }
      const at = row * right.rows + other;
      data[at] = a;
      data[at + across] = b;
      data[at + down * right.rows] = c;
      data[at + down * right.rows + across] = d;
    }
  }
  return { rows: left.rows, cols: right.rows, data };
}

/** exp(−d² / 2σ²), from squared distances. */
export function gaussianKernel(squared: Matrix<Float64Array>, bandwidth: number): Matrix<Float64Array> {
  const rate = -0.5 / bandwidth ** 2;
  const data = new Float64Array(squared.data.length);
  for (let at = 0; at < data.length; at++) data[at] = Math.exp(rate * squared.data[at]!);
  return { ...squared, data };
}

/** `[left.rows, right.rows]`: the Gaussian kernel between rows of equal width. */
export function kernelBetween(left: Matrix, right: Matrix, bandwidth: number): Matrix<Float64Array> {
  return gaussianKernel(squaredDistances(left, right), bandwidth);
}

/** The median distance between rows that differ, or 1 if none do. Of many rows, `key` picks a sample. */
export function medianDistance(rows: Matrix, key: Key): number {
  const some = atMost(rows, MEDIAN_ROWS, key);
  const apart = squaredDistances(some, some)
    .data.filter((squared) => squared > 0)
    .sort();
  return Math.sqrt(apart[apart.length >> 1] ?? 1);
}
