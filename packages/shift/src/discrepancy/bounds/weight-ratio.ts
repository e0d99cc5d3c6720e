import { checkOption, type Matrix } from "@shiftwise/core";
import { checkSamples, type Samples } from "../../samples.js";
import { checkShares, type Lists, mapSamples } from "../inputs.js";
import { countsTest } from "../two-sample/counts.js";

/** The weight ratio, and the region `above < x[column] ≤ upTo` where the source is thinnest. */
export interface WeightRatio {
  /** The least ratio among the slabs where the source is thinner than chance explains, or 1 if there is none. */
  readonly value: number;
  /** The least ratio of all. Chance pulls it down, the more so with few rows or many columns. */
  readonly leastSeen: number;
  readonly column: number;
  readonly above: number;
  readonly upTo: number;
}

export interface WeightRatioOptions {
  /** Into how many slabs, of about equal target mass, each column is cut. @default 10 */
  readonly slabs?: number;
}

/** A region of one column, and how many rows of each sample it holds. */
type Slab = Pick<WeightRatio, "column" | "above" | "upTo"> & Samples<number>;

/** About the chance that two samples of one population get a `value` below 1. */
const LEVEL = 0.05;
/** A value that this many target rows share is a slab of its own, unless over `MOST_REPEATED` are. */
const LEAST_REPEATS = 5;
const MOST_REPEATED = 200;

/** Ben-David and Urner's (2012) least P_source(B) / P_target(B), over every set B of categories. From 0 to 1. */
export function discreteWeightRatio(masses: Lists): number {
  const { source, target } = checkShares(masses);
  return target.reduce((least, share, at) => (share > 0 ? Math.min(least, source[at]! / share) : least), 1);
}

/** The same ratio from samples, over slabs that cut one column each. Over boxes it can only be smaller. */
export function weightRatio(samples: Samples, { slabs = 10 }: WeightRatioOptions = {}): WeightRatio {
  checkOption("slabs", slabs, "count");
  const checked = checkSamples(samples, 1);
  const rows = mapSamples(checked, (sample) => sample.rows);
  const all = Array.from({ length: checked.source.cols }, (_, column) => {
    const sorted = mapSamples(checked, (sample) => sortedColumn(sample, column));
    return [...equalSlabs(sorted, column, slabs), ...repeatedValues(sorted, column)];
  }).flat();
  const thin = all
    .map((slab) => ({ ...slab, value: (slab.source * rows.target) / (slab.target * rows.source) }))
    .filter(({ value }) => value < 1)
    .sort((first, second) => first.value - second.value);
  const isBeyondChance = (slab: Slab): boolean =>
    countsTest({ source: [slab.source, rows.source - slab.source], target: [slab.target, rows.target - slab.target] })
      .pValue <=
    LEVEL / all.length;
  const { value = 1, column = 0, above = -Infinity, upTo = Infinity } = thin.find(isBeyondChance) ?? {};
  return { value, leastSeen: thin[0]?.value ?? 1, column, above, upTo };
}

function equalSlabs({ source, target }: Samples<Float64Array>, column: number, count: number): Slab[] {
  const slabs: Slab[] = [];
  const size = Math.ceil(target.length / count);
  for (let i = 0, j = 0, above = -Infinity; j < target.length;) {
    const [sourceStart, targetStart] = [i, j];
    const edge = target[Math.min(j + size, target.length) - 1]!;
    while (j < target.length && target[j]! <= edge) j++;
    // A last slab of a few rows would be mostly noise, so it joins this one.
    if (target.length - j < size / 2) j = target.length;
    const upTo = j === target.length ? Infinity : edge;
    while (i < source.length && source[i]! <= upTo) i++;
    slabs.push({ column, above, upTo, source: i - sourceStart, target: j - targetStart });
    above = upTo;
  }
  return slabs;
}

/** Wide slabs hide that the source's values fall between the target's. */
function repeatedValues({ source, target }: Samples<Float64Array>, column: number): Slab[] {
  const slabs: Slab[] = [];
  for (let i = 0, j = 0; j < target.length;) {
    const upTo = target[j]!;
    while (i < source.length && source[i]! < upTo) i++;
    const [sourceStart, targetStart] = [i, j];
    const above = Math.max(source[i - 1] ?? -Infinity, target[j - 1] ?? -Infinity);
    while (source[i] === upTo) i++;
    while (target[j] === upTo) j++;
    if (j - targetStart >= LEAST_REPEATS)
      slabs.push({ column, above, upTo, source: i - sourceStart, target: j - targetStart });
  }
  return slabs.length > MOST_REPEATED ? [] : slabs;
}

function sortedColumn({ rows, cols, data }: Matrix, column: number): Float64Array {
  return new Float64Array(rows).map((_, row) => data[row * cols + column]!).sort();
}
