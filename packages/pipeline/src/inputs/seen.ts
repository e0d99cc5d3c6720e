import type { Feature, Matrix } from "@shiftwise/core";
import type { TableEncoder } from "@shiftwise/datasets";
import { z } from "zod";
import { atShare, upTo } from "../statistics.js";
import { isMissing, roundOutward, type Taming } from "./taming.js";

/** Values are as the encoder scales them, with any offset taken off. */
export const seenSchema = z.object({
  /** Of each number column. A value that lies a whole `margin` below or above it is far outside. */
  ranges: z.array(
    z.object({
      feature: z.int().nonnegative(),
      range: z.tuple([z.number(), z.number()]),
      margins: z.tuple([z.number().positive(), z.number().positive()]),
    }),
  ),
  /** How many rows set each flag for a missing cell. */
  blanks: z.array(z.object({ flag: z.int().nonnegative(), rows: z.int().nonnegative() })),
});

/** What training saw of each column. */
export type Seen = z.infer<typeof seenSchema>;
export type SeenRange = Seen["ranges"][number];

/** Untamed rows that a model trains on, and the offsets that they are read with. */
interface TrainedOn {
  readonly x: Matrix;
  readonly offsets: Taming;
}

/** The margin is this share of the range, or this many lengths of its last tenth, so that a long tail gets a long one. */
const MARGIN = { range: 0.2, tail: 1.25 };
/** A date after the training rows' is the usual case, so its range reaches on by its own length. */
const DATE_REACH = 1;
/** This share of a column may be strays, such as a -999, which say nothing of the values in between. */
const STRAY_SHARE = 0.01;
const SAMPLED_ROWS = 100_000;

function presentValues(tables: readonly TrainedOn[], features: readonly Feature[], feature: number): Float64Array {
  const values = tables.flatMap(({ x, offsets }) => {
    const offset = offsets.find((column) => column.feature === feature)?.offset ?? 0;
    const stride = Math.ceil(x.rows / SAMPLED_ROWS);
    return upTo(Math.ceil(x.rows / stride)).flatMap((at) =>
      isMissing(x, features, at * stride, feature) ? [] : [x.data[at * stride * x.cols + feature]! - offset],
    );
  });
  return Float64Array.from(values).sort();
}

/** Without the few values at either end that lie further from the rest than the rest is wide. */
function withoutStrays(sorted: Float64Array): Float64Array {
  const most = Math.floor(STRAY_SHARE * sorted.length);
  let [first, last] = [most, sorted.length - 1 - most];
  if (sorted[first] === sorted[last]) return sorted;
  const isNear = (gap: number): boolean => gap <= sorted[last]! - sorted[first]!;
  while (last + 1 < sorted.length && isNear(sorted[last + 1]! - sorted[last]!)) last++;
  while (first > 0 && isNear(sorted[first]! - sorted[first - 1]!)) first--;
  return sorted.subarray(first, last + 1);
}

function rangeOf(feature: number, all: Float64Array, isDate: boolean): SeenRange {
  const sorted = withoutStrays(all);
  const [low, high] = [sorted[0]!, sorted.at(-1)!];
  const [width, reach] = [high - low || 1, isDate ? DATE_REACH * (high - low) : 0];
  const margin = (tail: number): number => Number(Math.max(MARGIN.range * width, MARGIN.tail * tail).toPrecision(2));
  // A column with strays is scaled by them, so the rounding must follow the rest.
  const unit = 2 ** Math.floor(Math.log2(width / 4));
  const [from, to] = roundOutward((low - reach) / unit, (high + reach) / unit);
  return {
    feature,
    range: [from * unit, to * unit],
    margins: [margin(atShare(sorted, 0.1) - low), margin(high - atShare(sorted, 0.9))],
  };
}

function countFlags(tables: readonly TrainedOn[], flag: number): number {
  let count = 0;
  for (const { x } of tables) for (let row = 0; row < x.rows; row++) count += x.data[row * x.cols + flag]!;
  return count;
}

/** The `ignored` columns decide nothing, so no value of theirs is out of place. */
export function fitSeen(
  tables: readonly TrainedOn[],
  { features, columns }: TableEncoder,
  ignored: ReadonlySet<string>,
): Seen {
  const types = new Map(columns.map(({ name, type }) => [name, type]));
  const seen: Seen = { ranges: [], blanks: [] };
  features.forEach(({ column, role }, feature) => {
    const type = ignored.has(column) ? undefined : types.get(column);
    if (role === "missing" && type && type !== "presence")
      seen.blanks.push({ flag: feature, rows: countFlags(tables, feature) });
    if (role === "value" && (type === "number" || type === "date"))
      seen.ranges.push(rangeOf(feature, presentValues(tables, features, feature), type === "date"));
  });
  return seen;
}

/** After a fitted model has trained on more rows. */
export function extendSeen({ ranges, blanks }: Seen, tables: readonly TrainedOn[], features: readonly Feature[]): Seen {
  return {
    ranges: ranges.map((old) => {
      const values = presentValues(tables, features, old.feature);
      const [low, high] = values.length > 0 ? rangeOf(old.feature, values, false).range : old.range;
      return { ...old, range: [Math.min(old.range[0], low), Math.max(old.range[1], high)] };
    }),
    blanks: blanks.map(({ flag, rows }) => ({ flag, rows: rows + countFlags(tables, flag) })),
  };
}
