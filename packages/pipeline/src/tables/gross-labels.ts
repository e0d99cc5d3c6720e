// A few amounts that are far from what the columns foretell, and from every other error, such as 0 for a reading that
// failed. Left in, they would set the label's scale and its noise for all rows.
import type { Matrix, Warning } from "@shiftwise/core";
import { atShare, columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { placeOf, selectRows, type Table, textColumn } from "@shiftwise/datasets";
import { lineResiduals } from "../data/line-residuals.js";
import { figure } from "../wording/words.js";

const LEAST_ROWS = 30;
/** More than this share is a part of the population. */
const MOST_SHARE = 0.03;
/** A gross error is at least this many times the error that 90% of the rows stay within: 10 normal deviations. */
const LEAST_SIZE = 6;
/** The gap below the gross errors is this many times the usual one, which happens about once in 8,000 honest tails. */
const GAP = 9;
const TAIL = { share: 0.05, leastRows: 12 };
const LINES_LISTED = 20;

/** The rows whose labels are gross, in rising order. A column among `predictors` that singles them out makes them real. */
export function findGrossLabels(x: Matrix, y: Float64Array, predictors: readonly number[]): number[] {
  const sorted = y.toSorted();
  // Where most labels are one value, as with claims, the others are the whole point.
  const median = atShare(sorted, 0.5);
  if (y.length < LEAST_ROWS || y.filter((label) => label === median).length >= y.length / 2) return [];
  const most = Math.max(1, Math.floor(MOST_SHARE * y.length));
  const inner = upTo(y.length).filter((row) => y[row]! >= sorted[most]! && y[row]! <= sorted.at(-1 - most)!);
  const largestFirst = (errors: Float64Array): number[] =>
    upTo(y.length).sort((first, second) => errors[second]! - errors[first]!);
  const errorsBeside = (fitted: number[]): Float64Array => lineResiduals(x, y, upTo(x.cols), fitted).map(Math.abs);
  const errors = errorsBeside(largestFirst(errorsBeside(inner)).slice(most));
  const order = largestFirst(errors);

  const count = countBeyondGap(
    order.map((row) => errors[row]!),
    most,
  );
  const rows = order.slice(0, count).sort((first, second) => first - second);
  return count === 0 || predictors.some((col) => singlesOut(columnOf(x, col), rows, predictors.length)) ? [] : rows;
}

/**
 * In any power-law tail, k × the log of the k-th largest value over the next is exponential, with one mean for all k
 * (Hill, 1975). So a heavy tail has wide gaps all along, and only a gap that stands out from those marks another cause.
 */
function countBeyondGap(falling: readonly number[], most: number): number {
  const length = Math.max(TAIL.leastRows, Math.round(TAIL.share * falling.length));
  const gaps = upTo(most + length).map((at) => (at + 1) * Math.log(falling[at]! / falling[at + 1]!));
  const least = LEAST_SIZE * atShare(falling, 0.1);
  // The first test spares the second, which takes long.
  const isApart = (at: number): boolean =>
    falling[at]! > Math.max(least, 2 * falling[at + 1]!) && gaps[at]! > GAP * mean(gaps.slice(at + 1, at + 1 + length));
  return upTo(most).findLastIndex(isApart) + 1;
}

/** Whether two thirds of the rows lie further out in the column than chance would put them in any of `tried`. */
function singlesOut(values: Float64Array, rows: readonly number[], tried: number): boolean {
  const count = Math.ceil((2 * rows.length) / 3);
  const logWays = upTo(count).reduce((sum, at) => sum + Math.log((rows.length - at) / (at + 1)), 0);
  return [1, -1].some((sign) => {
    const edge = Float64Array.from(rows, (row) => sign * values[row]!).sort()[rows.length - count]!;
    const share = values.filter((value) => sign * value >= edge).length / values.length;
    return logWays + count * Math.log(share) < Math.log(0.05 / (2 * tried));
  });
}

export function describeGrossLabels(table: Table, column: string, y: Float64Array, rows: readonly number[]): Warning {
  const listed = selectRows(table, rows.slice(0, LINES_LISTED));
  const cells = textColumn(listed, column).map((cell, at) => `${placeOf(listed, at)} ("${cell}")`);
  const gross = new Set(rows);
  const [withThem, without] = [y, y.filter((_, row) => !gross.has(row))].map((labels) => figure(mean(labels)));
  const message =
    `${table.name}: column "${column}" is far from what the other rows allow at ${cells.join(", ")}` +
    `${rows.length > listed.rows ? ` and ${rows.length - listed.rows} more` : ""}. Such labels are left out of training, ` +
    `which takes the mean label from ${withThem} to ${without}. Correct them or, if they are real, add --keep-extreme-labels.`;
  return { code: "EXTREME_VALUE", message };
}
