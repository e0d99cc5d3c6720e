import { InputError } from "@shiftwise/core";
import { checkEach, checkRows, toVector } from "./vectors.js";

/** One interval per row. An unbounded end is `-Infinity` or `Infinity`. */
export interface IntervalsLike {
  readonly lower: ArrayLike<number>;
  readonly upper: ArrayLike<number>;
}

export interface Intervals extends IntervalsLike {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
}

/** A checked float64 copy. */
export function toIntervals(intervals: IntervalsLike): Intervals {
  const lower = toEnds(intervals?.lower, "lower", -Infinity);
  const upper = toEnds(intervals.upper, "upper", Infinity);
  checkRows("upper", upper.length, { name: "lower", rows: lower.length });
  const row = lower.findIndex((end, at) => end > upper[at]!);
  if (row >= 0)
    throw new InputError(
      "BAD_INTERVAL",
      `Row [${row}] has lower ${lower[row]} above upper ${upper[row]}. Put the two ends in order.`,
    );
  return { lower, upper };
}

function toEnds(ends: ArrayLike<number>, name: string, unbounded: number): Float64Array {
  const finite = toVector(ends && Array.from(ends, (end) => (end === unbounded ? 0 : end)), name);
  return finite.map((end, row) => (ends[row] === unbounded ? unbounded : end));
}

/** How far each label lies outside its interval; inside, minus its distance from the nearer end. */
export function overshoots({ lower, upper }: Intervals, y: ArrayLike<number>): Float64Array {
  return toVector(y, "y", { name: "lower", rows: lower.length }).map((label, row) =>
    Math.max(lower[row]! - label, label - upper[row]!),
  );
}

/** One positive unit per row, 1 by default. */
export function toScales(scale: ArrayLike<number> | undefined, rows: number): Float64Array {
  if (scale === undefined) return new Float64Array(rows).fill(1);
  const scales = toVector(scale, "scale", { name: "lower", rows });
  checkEach(scales, "scale", (value) => value > 0, "Give numbers above 0, such as predicted standard deviations.");
  return scales;
}
