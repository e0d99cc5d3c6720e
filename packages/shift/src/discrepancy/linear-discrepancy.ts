import { checkOption, type Matrix, symmetricEigen } from "@shiftwise/core";
import { checkSamples, type Samples } from "../samples.js";
import { checkLimit, mapSamples } from "./inputs.js";

const MOST_COLUMNS = 500;

export interface LinearDiscrepancyOptions {
  /** The greatest Euclidean length of a model's weights. @default 1 */
  readonly norm?: number;
  /** Whether models have an intercept, which counts in `norm`. Without one, x and −x look alike. @default true */
  readonly intercept?: boolean;
}

/**
 * The discrepancy distance of Mansour et al. (2009) for linear models under squared loss. Two models differ by weights
 * of length up to 2 norm, so it is 4 norm² times the spectral norm of the gap in second moments. At most 500 columns.
 */
export function linearDiscrepancy(samples: Samples, options: LinearDiscrepancyOptions = {}): number {
  const { norm = 1, intercept = true } = options;
  checkOption("norm", norm, "positive");
  const checked = checkSamples(samples, 1);
  checkLimit("The number of columns", checked.source.cols, MOST_COLUMNS, "Project the rows onto fewer columns.");
  const size = checked.source.cols + (intercept ? 1 : 0);
  const { source, target } = mapSamples(checked, (rows) => secondMoments(rows, size));
  const { values } = symmetricEigen({ rows: size, cols: size, data: source.map((moment, at) => moment - target[at]!) });
  return 4 * norm ** 2 * Math.max(Math.abs(values[0]!), Math.abs(values[size - 1]!));
}

/** The mean of x xᵀ, with each row padded to `size` by ones. */
function secondMoments({ rows, cols, data }: Matrix, size: number): Float64Array {
  const sums = new Float64Array(size * size);
  const x = new Float64Array(size).fill(1);
  for (let row = 0; row < rows; row++) {
    x.set(data.subarray(row * cols, (row + 1) * cols));
    for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) sums[i * size + j]! += x[i]! * x[j]!;
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) sums[j * size + i] = sums[i * size + j]!;
  return sums.map((total) => total / rows);
}
