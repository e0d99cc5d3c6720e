import { checkOption, type Matrix } from "@shiftwise/core";
import { checkSamples, type Samples } from "../../samples.js";
import { checkShares, type Lists, mapSamples } from "../inputs.js";

/** The weight ratio, and the region `above < x[column] ≤ upTo` where the source is thinnest. */
export interface WeightRatio {
  readonly value: number;
  readonly column: number;
  readonly above: number;
  readonly upTo: number;
}

export interface WeightRatioOptions {
  /** Into how many slabs, of about equal target mass, each column is cut. @default 10 */
  readonly slabs?: number;
}

/** Ben-David and Urner's (2012) least P_source(B) / P_target(B), over every set B of categories. From 0 to 1. */
export function discreteWeightRatio(masses: Lists): number {
  const { source, target } = checkShares(masses);
  return target.reduce((least, share, at) => (share > 0 ? Math.min(least, source[at]! / share) : least), 1);
}

/** The same ratio from samples, over slabs that cut one column each. Over boxes it can only be smaller. */
export function weightRatio(samples: Samples, { slabs = 10 }: WeightRatioOptions = {}): WeightRatio {
  checkOption("slabs", slabs, "count");
  const checked = checkSamples(samples, 1);
  let least: WeightRatio = { value: 1, column: 0, above: -Infinity, upTo: Infinity };
  for (let column = 0; column < checked.source.cols; column++) {
    const { source, target } = mapSamples(checked, (rows) => sortedColumn(rows, column));
    const size = Math.ceil(target.length / slabs);
    for (let i = 0, j = 0, above = -Infinity; j < target.length;) {
      const [sourceStart, targetStart] = [i, j];
      const edge = target[Math.min(j + size, target.length) - 1]!;
      while (j < target.length && target[j]! <= edge) j++;
      // A last slab of a few rows would be mostly noise, so it joins this one.
      if (target.length - j < size / 2) j = target.length;
      const upTo = j === target.length ? Infinity : edge;
      while (i < source.length && source[i]! <= upTo) i++;
      const value = ((i - sourceStart) * target.length) / ((j - targetStart) * source.length);
      if (value < least.value) least = { value, column, above, upTo };
      above = upTo;
    }
  }
  return least;
}

function sortedColumn({ rows, cols, data }: Matrix, column: number): Float64Array {
  return new Float64Array(rows).map((_, row) => data[row * cols + column]!).sort();
}
