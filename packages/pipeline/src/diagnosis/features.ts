import type { Matrix } from "@shiftwise/core";
import { joined } from "@shiftwise/core/statistics";
import type { Samples } from "@shiftwise/shift";
import { bothSides, type ColumnPair, sortedValues } from "./columns.js";

/** The values of both matrices that may go to indicators of categories. */
const INDICATOR_VALUES = 12_000_000;
const MOST_INDICATORS = 20;
/** Values are cut off this many standard deviations out, so that one wild cell cannot steer a linear classifier. */
const FURTHEST = 8;
const SCALING_ROWS = 10_000;

type Feature = (value: number) => number;

/** The columns as inputs for a classifier. `moved` names those that are known to differ. */
export function toFeatures(pairs: readonly ColumnPair[], moved: ReadonlySet<string>): Samples<Matrix<Float32Array>> {
  const sizes = bothSides(pairs[0]!, (values) => values.length);
  const categorical = pairs.filter(({ type }) => type === "category").length;
  const room = Math.floor(INDICATOR_VALUES / ((sizes.source + sizes.target) * categorical));
  const features = pairs.flatMap((pair) => {
    const own = featuresOf(pair, Math.min(MOST_INDICATORS, room), moved.has(pair.name));
    return own.map((feature) => ({ pair, feature }));
  });
  const matrixOf = (side: keyof Samples): Matrix<Float32Array> => {
    const [rows, cols] = [sizes[side], features.length];
    const data = new Float32Array(rows * cols);
    features.forEach(({ pair, feature }, col) => {
      const values = pair[side];
      for (let row = 0; row < rows; row++) data[row * cols + col] = feature(values[row]!);
    });
    return { rows, cols, data };
  };
  return { source: matrixOf("source"), target: matrixOf("target") };
}

function featuresOf(pair: ColumnPair, indicators: number, moved: boolean): Feature[] {
  const all = joined([pair.source, pair.target]);
  const flag: Feature[] = all.some(Number.isNaN) ? [(value) => Number(Number.isNaN(value))] : [];
  if (pair.type !== "category") return [scaled(all), ...flag];
  const { length } = pair.categories;
  const common = Array.from({ length: Math.min(length, indicators) }, (_, at): Feature => {
    return (value) => Number(value === at);
  });
  if (length > 0 && length <= indicators) return [...common, ...flag];
  // The odds are read from the very rows that they describe, which would fake a shift in a column that has none.
  return [...common, moved ? logOdds(pair) : (value) => (Number.isNaN(value) ? 0 : value), ...flag];
}

function scaled(values: Float64Array): Feature {
  const stride = Math.ceil(values.length / SCALING_ROWS);
  const sorted = sortedValues(Float64Array.from({ length: values.length / stride }, (_, at) => values[at * stride]!));
  const at = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
  const [centre, spread] = [at(0.5), (at(0.99) - at(0.01)) / 4.65 || at(1) - at(0) || 1];
  return (value) => (Number.isNaN(value) ? 0 : Math.max(-FURTHEST, Math.min(FURTHEST, (value - centre) / spread)));
}

/** How much commoner each category is in the target, shrunk for rare ones. */
function logOdds(pair: ColumnPair): Feature {
  const prior = 5 / Math.min(pair.source.length, pair.target.length);
  const shares = bothSides(pair, (values) => {
    const tally = new Float64Array(pair.categories.length).fill(prior);
    for (const value of values) if (value >= 0) tally[value]! += 1 / values.length;
    return tally;
  });
  return (value) => (Number.isNaN(value) ? 0 : Math.log(shares.target[value]! / shares.source[value]!));
}
