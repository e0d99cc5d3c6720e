import { checkOption, deriveKey, type Matrix, permutation } from "@shiftwise/core";
import { sum } from "../algebra.js";
import { medianDistance } from "../kernel.js";
import { keyOf, pooled, type Samples } from "../samples.js";
import { eachLine } from "@shiftwise/core/wasm";
import { checkLimit, shrink, subsample, type Subsampled } from "./inputs.js";
import type { TestResult } from "./two-sample/tails.js";

const MOST_PERMUTATIONS = 100_000;

export interface MmdOptions extends Subsampled {
  /** σ in exp(−d² / 2σ²), in the columns' own units. @default the median distance between rows */
  readonly bandwidth?: number;
}

export interface MmdTestOptions extends MmdOptions {
  /** The p-value is never below 1 / (permutations + 1). @default 999 */
  readonly permutations?: number;
}

export interface Mmd {
  /** The unbiased estimate of MMD², which can be slightly negative. */
  readonly statistic: number;
  readonly bandwidth: number;
  /** How many rows of each sample were used. */
  readonly rows: Samples<number>;
}

/** Maximum mean discrepancy with a Gaussian kernel (Gretton et al., 2012). Columns are not rescaled. */
export function mmd(samples: Samples, options: MmdOptions = {}): Mmd {
  return prepare(samples, options).observed;
}

/** `mmd`, with the share of random regroupings of the rows that give a value at least as large. */
export function mmdTest(samples: Samples, options: MmdTestOptions = {}): Mmd & TestResult {
  const { permutations = 999 } = options;
  checkLimit("permutations", checkOption("permutations", permutations, "count"), MOST_PERMUTATIONS);
  const { observed, regrouping } = prepare(samples, options);
  const statisticOf = regrouping();
  const { source, target } = observed.rows;
  let asLarge = 1;
  for (let round = 0; round < permutations; round++) {
    const order = permutation(deriveKey(keyOf(options), "regroup", round), source + target);
    // The margin keeps rounding from breaking a tie.
    if (statisticOf(order.subarray(0, Math.min(source, target)).sort()) >= observed.statistic - 1e-12) asLarge++;
  }
  return { ...observed, pValue: asLarge / (permutations + 1) };
}

/** MMD² between a sorted group of rows and the rest. */
type Statistic = (group: Int32Array) => number;

function prepare(samples: Samples, options: MmdOptions): { observed: Mmd; regrouping: () => Statistic } {
  const { source, target, unit } = shrink(subsample(samples, options, 2));
  const scaled = pooled({ source, target });
  const bandwidth =
    options.bandwidth === undefined
      ? unit * medianDistance(scaled, deriveKey(keyOf(options), "bandwidth"))
      : checkOption("bandwidth", options.bandwidth, "positive");
  const rate = -0.5 / Math.max(bandwidth / unit, 1e-150) ** 2;
  const [first, end] = source.rows <= target.rows ? [0, source.rows] : [source.rows, scaled.rows];
  const { toOthers, within } = kernelSums(scaled, rate, first, end);
  const total = sum(toOthers);
  const statistic = fromSums(end - first, scaled.rows, within, sum(toOthers.subarray(first, end)), total);
  return {
    observed: { statistic, bandwidth, rows: { source: source.rows, target: target.rows } },
    regrouping: () => splitStatistic(lowerKernel(scaled, rate), toOthers, total),
  };
}

/** Each row's kernel summed over all the others, and the sum within rows `first` up to `end`. No kernel is stored. */
function kernelSums(x: Matrix, rate: number, first: number, end: number): { toOthers: Float64Array; within: number } {
  const sums = new Float64Array(x.rows);
  let within = 0;
  eachLine(x, x, { rate, lower: true }, (values, row, from) => {
    const count = Math.min(values.length, row - from);
    let own = sums[row]!;
    for (let at = 0; at < count; at++) {
      const value = values[at]!;
      own += value;
      sums[from + at]! += value;
    }
    sums[row] = own;
    if (row >= end) return;
    let inGroup = within;
    for (let at = Math.max(0, first - from); at < count; at++) inGroup += 2 * values[at]!;
    within = inGroup;
  });
  return { toOthers: sums, within };
}

/** Each row's kernel with the rows up to itself. The rest of the matrix is their mirror image. */
function lowerKernel(x: Matrix, rate: number): Float64Array[] {
  const startOf = (row: number): number => (row * (row + 1)) / 2;
  const data = new Float64Array(startOf(x.rows));
  eachLine(x, x, { rate, lower: true }, (values, row, from) => data.set(values, startOf(row) + from));
  return Array.from({ length: x.rows }, (_, row) => data.subarray(startOf(row), startOf(row + 1)));
}

/** Given the kernel's row sums and their total, only pairs within the group are read. */
function splitStatistic(lines: readonly Float64Array[], toOthers: Float64Array, total: number): Statistic {
  return (group) => {
    let within = 0;
    let toAll = 0;
    for (let at = 0; at < group.length; at++) {
      const line = lines[group[at]!]!;
      for (let other = 0; other < at; other++) within += 2 * line[group[other]!]!;
      toAll += toOthers[group[at]!]!;
    }
    return fromSums(group.length, lines.length, within, toAll, total);
  };
}

/** MMD² for a group of `n` of the rows, from the kernel's sums: within the group, from it to all rows, and over all. */
function fromSums(n: number, rows: number, within: number, toAll: number, total: number): number {
  const [m, across] = [rows - n, toAll - within];
  return within / (n * (n - 1)) + (total - within - 2 * across) / (m * (m - 1)) - (2 * across) / (n * m);
}
