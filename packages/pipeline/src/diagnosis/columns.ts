import { InputError, type Warning } from "@shiftwise/core";
import { checkTypedColumns, matchName, readSharedColumn, type SharedColumn, type Table } from "@shiftwise/datasets";
import type { Samples } from "@shiftwise/shift";
import { quoted } from "../wording/words.js";

/** A column of both tables. Its values are as `SharedColumn` has them. */
export interface ColumnPair extends Pick<SharedColumn, "name" | "type" | "categories">, Samples<Float64Array> {}

/** The columns that both tables have, less `leftOut`. The others are named in a warning. */
export function pairColumns(
  tables: Samples<Table>,
  leftOut: readonly string[],
): { pairs: ColumnPair[]; onlyIn: Samples<string[]>; warnings: Warning[] } {
  const { source, target } = tables;
  checkTypedColumns(source, [target]);
  const wanted = ({ columns }: Table): string[] => {
    const unwanted = new Set(leftOut.map((name) => matchName(columns, name)));
    return columns.filter((name) => !unwanted.has(name));
  };
  const inTarget = new Map(wanted(source).map((name) => [name, matchName(target.columns, name)]));
  const matched = new Set(inTarget.values());
  const onlyIn = {
    source: wanted(source).filter((name) => inTarget.get(name) === undefined),
    target: wanted(target).filter((name) => !matched.has(name)),
  };
  const shared = wanted(source).filter((name) => inTarget.get(name) !== undefined);
  if (shared.length === 0)
    throw new InputError(
      "NO_SHARED_COLUMNS",
      `${source.name} and ${target.name} have no column to compare: the first has ${quoted(source.columns)}, and ` +
        `the second ${quoted(target.columns)}. Give both the same headers.`,
    );

  const warnings: Warning[] = (["source", "target"] as const)
    .filter((side) => onlyIn[side].length > 0)
    .map((side) => ({
      code: "UNSHARED_COLUMN",
      message: `Only ${tables[side].name} has ${quoted(onlyIn[side])}, which the comparison leaves out.`,
    }));
  const pairs = shared.map((column): ColumnPair => {
    const { name, type, categories, values, warnings: fromReading } = readSharedColumn([source, target], column);
    warnings.push(...fromReading);
    return { name, type, categories, source: values[0]!, target: values[1]! };
  });
  return { pairs, onlyIn, warnings };
}

export const isCategorical = ({ type }: ColumnPair): boolean => type === "category" || type === "boolean";

/** The values that are not missing, in rising order. */
export function sortedValues(values: Float64Array): Float64Array {
  // NaN sorts last.
  const sorted = values.slice().sort();
  return sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
}

/** How many of the sorted values lie below `value`, or with `orEqual` not above it. */
export function countBelow(sorted: ArrayLike<number>, value: number, orEqual = false): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The mid-rank of each value among the sorted ones, which include it, from 0 to 1. */
export function ranksAmong(sorted: Float64Array, values: Float64Array): Float64Array {
  const ranks = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const below = countBelow(sorted, values[at]!);
    const isTied = sorted[below + 1] === values[at];
    ranks[at] = (below + (isTied ? countBelow(sorted, values[at]!, true) : below + 1)) / (2 * sorted.length);
  }
  return ranks;
}

/** Two sorted lists as one. */
export function merged({ source, target }: Samples<Float64Array>): Float64Array {
  const all = new Float64Array(source.length + target.length);
  for (let [at, first, second] = [0, 0, 0]; at < all.length; at++)
    all[at] = second === target.length || source[first]! <= target[second]! ? source[first++]! : target[second++]!;
  return all;
}

export function bothSides<From, To>(samples: Samples<From>, change: (side: From) => To): Samples<To> {
  return { source: change(samples.source), target: change(samples.target) };
}

/** The same columns on some of the rows. */
export function withRows(pairs: readonly ColumnPair[], rows: Samples<ArrayLike<number>>): ColumnPair[] {
  const pick = (values: Float64Array, some: ArrayLike<number>): Float64Array =>
    Float64Array.from(some, (row) => values[row]!);
  return pairs.map((pair) => ({
    ...pair,
    source: pick(pair.source, rows.source),
    target: pick(pair.target, rows.target),
  }));
}
