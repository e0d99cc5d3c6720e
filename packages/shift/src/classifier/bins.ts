import type { Matrix } from "@shiftwise/core";
import { baseScores, type Examples, outputsFor, softmax } from "./examples.js";

export const BINS = 32;
const QUANTILE_ROWS = 1000;
const MOST_PRODUCTS = 4;
/** Multiplications allowed in the search for products. */
const SEARCH_BUDGET = 2e7;

/** An added column: the product of two columns, each measured from its median. */
export type Product = readonly [first: number, firstMedian: number, second: number, secondMedian: number];

/** A column as the rank of each cell's bin. A cell's bin is the number of `edges` below it. */
export interface Binned {
  readonly edges: Float64Array;
  readonly median: number;
  readonly bins: Uint8Array;
}

/** One row, followed by its products. */
export function extendRow({ cols, data }: Matrix, row: number, products: readonly Product[], into: Float64Array): void {
  for (let col = 0; col < cols; col++) into[col] = data[row * cols + col]!;
  for (let at = 0; at < products.length; at++) into[cols + at] = productOf(products[at]!, data, row * cols);
}

function productOf(product: Product, data: Matrix["data"], start: number): number {
  return (data[start + product[0]]! - product[1]) * (data[start + product[2]]! - product[3]);
}

function binValues(values: Float64Array): Binned {
  const count = Math.min(values.length, QUANTILE_ROWS);
  const sorted = new Float64Array(count).map((_, at) => values[Math.floor((at * values.length) / count)]!).sort();
  const cuts: number[] = [];
  let [least, most] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    least = Math.min(least, values[row]!);
    most = Math.max(most, values[row]!);
  }
  for (let bin = 1; bin < BINS; bin++) {
    let at = Math.floor((bin * count) / BINS);
    // A cut at the largest value would part nothing, so it goes just below.
    while (at >= 0 && sorted[at] === most) at--;
    const cut = sorted[at] ?? least;
    if (cut < most && cut !== cuts.at(-1) && Number.isFinite(cut)) cuts.push(cut);
  }
  const padded = new Float64Array(BINS).fill(Infinity);
  padded.set(cuts);
  const bins = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    let bin = 0;
    for (let step = BINS >> 1; step > 0; step >>= 1) bin += step * Number(value > padded[bin + step - 1]!);
    bins[row] = bin;
  }
  return { edges: padded.subarray(0, cuts.length), median: sorted[count >> 1]!, bins };
}

export function binColumns({ rows, cols, data }: Matrix): Binned[] {
  const values = new Float64Array(rows);
  return Array.from({ length: cols }, (_, col) => {
    for (let row = 0; row < rows; row++) values[row] = data[row * cols + col]!;
    return binValues(values);
  });
}

export function binProduct({ rows, cols, data }: Matrix, product: Product): Binned {
  return binValues(new Float64Array(rows).map((_, row) => productOf(product, data, row * cols)));
}

/**
 * The pairs of columns whose rank correlation differs most between classes. A greedy tree cannot find them, since
 * neither column helps alone.
 */
export function findProducts(examples: Examples, columns: readonly Binned[]): Product[] {
  const { y, weights, classes } = examples;
  const [outputs, pairs] = [outputsFor(classes), (columns.length * (columns.length - 1)) / 2];
  const count = Math.min(y.length, Math.floor(SEARCH_BUDGET / (pairs * outputs)));
  if (count < 30) return [];
  const rows = new Int32Array(count).map((_, at) => Math.floor((at * y.length) / count));
  const ranks = columns.map(({ bins }) => {
    const mean = rows.reduce((sum, row) => sum + bins[row]!, 0) / count;
    return new Float64Array(count).map((_, at) => bins[rows[at]!]! - mean);
  });
  const shares = softmax(Float64Array.from(baseScores(examples)), classes);
  const found = new Map<number, number>();
  const pulled = new Float64Array(count);
  for (let label = classes - outputs; label < classes; label++)
    for (let first = 1; first < columns.length; first++) {
      const own = ranks[first]!;
      for (let at = 0; at < count; at++)
        pulled[at] = own[at]! * weights[rows[at]!]! * (Number(y[rows[at]!] === label) - shares[label]!);
      for (let second = 0; second < first; second++) {
        const evidence = squaredZ(pulled, ranks[second]!);
        // About the largest that chance gives among so many pairs.
        if (evidence > 2 * Math.log(pairs * outputs) + 2) found.set(first * columns.length + second, evidence);
      }
    }
  return [...found]
    .sort((left, right) => right[1] - left[1])
    .slice(0, MOST_PRODUCTS)
    .map(([pair]) => {
      const [first, second] = [Math.floor(pair / columns.length), pair % columns.length];
      return [first, columns[first]!.median + 0, second, columns[second]!.median + 0];
    });
}

function squaredZ(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < left.length; at++) {
    const term = left[at]! * right[at]!;
    sum += term;
    squares += term * term;
  }
  return squares > 0 ? (sum * sum) / squares : 0;
}
