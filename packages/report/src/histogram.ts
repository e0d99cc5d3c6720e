import type { Values } from "./results.js";

export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly share: number;
}

/** The values that are not missing, in rising order. */
export const presentValues = (values: Values): Float64Array =>
  Float64Array.from(values, (value) => value ?? NaN)
    .filter(Number.isFinite)
    .sort();

/** Equal bins from `low` to `high`. The end bins also take what lies beyond them, so the shares add up to 1. */
export function histogram(
  values: Float64Array,
  [low, high]: readonly [number, number],
  count: number,
  weights?: Float64Array,
): Bin[] {
  const width = (high - low) / count;
  const sums = new Float64Array(count);
  values.forEach((value, row) => {
    sums[Math.max(0, Math.min(count - 1, Math.floor((value - low) / width)))]! += weights?.[row] ?? 1;
  });
  const total = sums.reduce((sum, each) => sum + each, 0) || 1;
  return Array.from(sums, (sum, at) => ({ from: low + at * width, to: low + (at + 1) * width, share: sum / total }));
}

/** The range of sorted samples, less the far outliers that would squeeze all other values into one bin. */
export function bulkRange(samples: readonly Float64Array[]): [number, number] {
  const filled = samples.filter(({ length }) => length > 0);
  const ends = (tail: number): [number, number] => [
    Math.min(...filled.map((sorted) => sorted[Math.floor(tail * sorted.length)]!)),
    Math.max(...filled.map((sorted) => sorted.at(-1 - Math.floor(tail * sorted.length))!)),
  ];
  const [[least, most], [low, high]] = [ends(0), ends(0.025)];
  const room = (high - low) / 2 || Infinity;
  return [Math.max(least, low - room), Math.min(most, high + room)];
}

/** Whole bins of a round width. Each then holds equally many of the values that a rounded column can take. */
export function roundBins(
  [low, high]: readonly [number, number],
  about: number,
): { range: [number, number]; count: number } {
  const least = (high - low || Math.abs(high) || 1) / about;
  const power = 10 ** Math.floor(Math.log10(least));
  const width = power * [1, 2, 5, 10].find((times) => times * power >= 0.7 * least)!;
  const [first, last] = [Math.floor(low / width), Math.floor(high / width) + 1];
  // Rounding would otherwise put some values that lie on an edge into the bin below.
  const nudge = 1e-9 * width;
  return { range: [first * width - nudge, last * width - nudge], count: last - first };
}
