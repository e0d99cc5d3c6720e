import { checkOption } from "@shiftwise/core";
import { checkFinite, drawDomains, fillNormal, type GeneratorOptions, type ShiftedData } from "./domains.js";

export interface CovariateShiftOptions extends GeneratorOptions {
  /** @default 1 */
  readonly cols?: number;
  /** The target's mean in the first column. @default 0.5 */
  readonly shift?: number;
  /** The target's standard deviation in every column. @default 0.8 */
  readonly scale?: number;
  /** The standard deviation of the labels about the rule. @default 0.3 */
  readonly noise?: number;
}

export interface RatioTruth {
  /** The target's density at a row over the source's. */
  ratio(row: ArrayLike<number>): number;
  /** That ratio at each source row. */
  readonly weights: Float64Array;
}

interface Line {
  readonly intercept: number;
  readonly slope: number;
}

export interface CovariateShiftTruth extends RatioTruth {
  /** The mean label of a row, on either side. */
  rule(row: ArrayLike<number>): number;
  /** The line in the first column with the least squared error on each side. */
  readonly bestLine: Record<"source" | "target", Line>;
}

/**
 * Rows move from N(0, I) to N(shift e₁, scale² I), and y = x₁³ − x₁ + noise on both sides. A line cannot fit that curve,
 * so the best line depends on where the rows are, and weighting matters (after Shimodaira, 2000).
 */
export function covariateShift(options: CovariateShiftOptions = {}): ShiftedData<CovariateShiftTruth> {
  const { cols = 1, shift = 0.5, scale = 0.8, noise = 0.3 } = options;
  checkFinite("shift", shift);
  checkOption("scale", scale, "positive");
  checkOption("noise", noise, "nonNegative");
  const rule = (row: ArrayLike<number>): number => row[0]! ** 3 - row[0]!;
  function ratio(row: ArrayLike<number>): number {
    let log = -cols * Math.log(scale);
    for (let col = 0; col < cols; col++)
      log += (row[col]! ** 2 - ((row[col]! - (col === 0 ? shift : 0)) / scale) ** 2) / 2;
    return Math.exp(log);
  }
  const { source, target } = drawDomains(options, cols, (cells, random, side) => {
    fillNormal(cells, random, side === "source" ? 1 : scale);
    if (side === "target") cells[0]! += shift;
    return rule(cells) + noise * random.normal();
  });
  const weights = source.y.map((_, row) => ratio(source.x.data.subarray(row * cols, (row + 1) * cols)));
  // By Stein's lemma, the best slope is the curve's mean slope.
  const line = (mean: number, sd: number): Line => ({
    intercept: 0 - 2 * mean ** 3,
    slope: 3 * (mean ** 2 + sd ** 2) - 1,
  });
  return {
    source,
    target,
    truth: { rule, ratio, weights, bestLine: { source: line(0, 1), target: line(shift, scale) } },
  };
}
