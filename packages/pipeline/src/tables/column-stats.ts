import type { Feature, Matrix } from "@shiftwise/core";
import { atShare, moments } from "@shiftwise/core/statistics";
import type { TableEncoder } from "@shiftwise/datasets";
import { type ColumnRange, type ColumnStats, isMissing, scaleOf, type Transform } from "@shiftwise/model/parts";
import type { FeatureOffsets } from "../diagnosis/shift.js";
import { roundOutward } from "./transforms.js";

/** Rows that a model trains on, as the encoder gave them, and the offsets that they are read with. */
interface TrainedOn {
  readonly x: Matrix;
  readonly offsets: readonly Transform[];
}

/** The margin is this share of the range, or this many lengths of its last tenth, so that a long tail gets a long one. */
const MARGIN = { range: 0.2, tail: 1.25 };
/** A date after the training rows' is the usual case, so its range reaches on by its own length. */
const DATE_REACH = 1;
/** This share of a column may be strays, such as a -999, which say nothing of the values in between. */
const STRAY_SHARE = 0.01;
/** This many zeros, and nothing below them, show that a column cannot be negative. */
const ZEROS = 5;
const SAMPLED_ROWS = 100_000;

type Scale = ReturnType<typeof scaleOf>;

function presentValues(tables: readonly TrainedOn[], features: readonly Feature[], feature: number): Float64Array {
  const values: number[] = [];
  for (const { x, offsets } of tables) {
    const offset = offsets.find((column) => column.feature === feature)?.offset ?? 0;
    for (let row = 0, stride = Math.ceil(x.rows / SAMPLED_ROWS); row < x.rows; row += stride)
      if (!isMissing(x, features, row, feature)) values.push(x.data[row * x.cols + feature]! - offset);
  }
  return new Float64Array(values).sort();
}

/** Without the few values at either end that lie further from the rest than the rest is wide. */
export function withoutStrays(sorted: Float64Array): Float64Array {
  const most = Math.floor(STRAY_SHARE * sorted.length);
  let [first, last] = [most, sorted.length - 1 - most];
  if (sorted[first] === sorted[last]) return sorted;
  const isNear = (gap: number): boolean => gap <= sorted[last]! - sorted[first]!;
  while (last + 1 < sorted.length && isNear(sorted[last + 1]! - sorted[last]!)) last++;
  while (first > 0 && isNear(sorted[first]! - sorted[first - 1]!)) first--;
  return sorted.subarray(first, last + 1);
}

type End = readonly [end: number, margin: number];

const marginOf = (width: number, tail: number): number => Math.max(MARGIN.range * width, MARGIN.tail * tail);

/** For an amount or a count, which cannot go below zero: its lower end, where the column shows that it is one. */
function floorOf(sorted: Float64Array, { mean, deviation }: Scale): End | undefined {
  const [zero, low] = [Math.fround(-mean / deviation), sorted[0]!];
  if (low < zero) return undefined;
  // Zeros pile up, and nothing lies below them.
  if (low === zero) return sorted[ZEROS - 1] === zero ? [zero, Number.EPSILON] : undefined;
  const logs = sorted.map((value) => Math.log(value - zero));
  if (!(Math.abs(moments(logs).skew) < moments(sorted).skew)) return undefined;
  // The column varies by ratios, so a value that is some times too small is far, however near it lies by difference.
  const end = Math.exp(Math.floor(10 * logs[0]!) / 10);
  const ratio = Math.exp(-marginOf(logs.at(-1)! - logs[0]!, atShare(logs, 0.1) - logs[0]!));
  return [zero + end, Number((end * (1 - ratio)).toPrecision(2))];
}

/** `scale` is the encoder's, for a column whose zero is a true one. */
function rangeOf(
  feature: number,
  all: Float64Array,
  { isDate, scale }: { isDate?: boolean; scale?: Scale },
): ColumnRange {
  const sorted = withoutStrays(all);
  const [low, high] = [sorted[0]!, sorted.at(-1)!];
  const [width, reach] = [high - low || 1, isDate ? DATE_REACH * (high - low) : 0];
  const margin = (tail: number): number => Number(marginOf(width, tail).toPrecision(2));
  // A column with strays is scaled by them, so the rounding must follow the rest.
  const unit = 2 ** Math.floor(Math.log2(width / 4));
  const [from, to] = roundOutward((low - reach) / unit, (high + reach) / unit);
  const usual: End = [from * unit, margin(atShare(sorted, 0.1) - low)];
  const floor = (scale && floorOf(sorted, scale)) ?? usual;
  const below = floor[0] - floor[1] > usual[0] - usual[1] ? floor : usual;
  return { feature, range: [below[0], to * unit], margins: [below[1], margin(high - atShare(sorted, 0.9))] };
}

const countRows = (tables: readonly TrainedOn[]): number => tables.reduce((sum, { x }) => sum + x.rows, 0);

function countFlags(tables: readonly TrainedOn[], flag: number): number {
  let count = 0;
  for (const { x } of tables) for (let row = 0; row < x.rows; row++) count += x.data[row * x.cols + flag]!;
  return count;
}

/** The `ignored` columns decide nothing, so no value of theirs is out of place. */
export function fitStats(
  tables: readonly TrainedOn[],
  encoder: TableEncoder,
  ignored: ReadonlySet<string>,
  removed: FeatureOffsets,
): ColumnStats {
  const { features, columns } = encoder;
  const types = new Map(columns.map(({ name, type }) => [name, type]));
  const stats = { ranges: [] as ColumnRange[], blanks: [] as { flag: number; rows: number; share: number }[] };
  features.forEach(({ column, role }, feature) => {
    const type = ignored.has(column) ? undefined : types.get(column);
    if (role === "missing" && type && type !== "presence") {
      const rows = countFlags(tables, feature);
      stats.blanks.push({ flag: feature, rows, share: Number((rows / countRows(tables)).toPrecision(2)) });
    }
    if (role !== "value" || (type !== "number" && type !== "date")) return;
    // An offset is only estimated, so it blurs where zero lies.
    const hasZero = type === "number" && !removed.has(feature);
    const about = { isDate: type === "date", scale: hasZero ? scaleOf(encoder, column) : undefined };
    stats.ranges.push(rangeOf(feature, presentValues(tables, features, feature), about));
  });
  return stats;
}

/** With a time, whose next values are no mistakes: as far as the `horizon`, and at least for the length of its range. */
export function withTime(
  stats: ColumnStats,
  { feature, start, end, horizon }: Readonly<Record<"feature" | "start" | "end" | "horizon", number>>,
): ColumnStats {
  const until = end + Math.max(2 * horizon, DATE_REACH * (end - start));
  const ranges = stats.ranges.map((own) => (own.feature === feature ? { ...own, until } : own));
  return { ...stats, ranges, time: { feature, end } };
}

/** After a fitted model has trained on more rows. */
export function extendStats(
  { ranges, blanks, time }: ColumnStats,
  tables: readonly TrainedOn[],
  features: readonly Feature[],
): ColumnStats {
  /** A correction holds for the middle of its rows' times. One or two that lie further on than expected may be slips. */
  function middle(feature: number): number {
    const values = presentValues(tables, features, feature);
    const until = values.length > 2 ? Infinity : ranges.find((each) => each.feature === feature)?.until;
    return (
      atShare(
        values.filter((value) => value <= (until ?? Infinity)),
        0.5,
      ) ?? -Infinity
    );
  }
  const timed = time && { ...time, end: Math.max(time.end, middle(time.feature)) };
  return {
    ...(timed && { time: timed }),
    ranges: ranges.map((old) => {
      const values = presentValues(tables, features, old.feature);
      const own = values.length > 0 ? rangeOf(old.feature, values, {}) : old;
      // A floor stands unless a new row lies below it.
      const lower = values[0]! < old.range[0] && own.range[0] < old.range[0] ? own : old;
      return {
        ...old,
        // The times to come move on with the last one.
        ...(old.feature === time?.feature && { until: (old.until ?? old.range[1]) + timed!.end - time.end }),
        range: [lower.range[0], Math.max(old.range[1], own.range[1])],
        margins: [Math.max(old.margins[0], lower.margins[0]), old.margins[1]],
      };
    }),
    blanks: blanks.map(({ flag, rows, share }) => {
      const added = countFlags(tables, flag);
      return { flag, rows: rows + added, share: Math.max(share, Number((added / countRows(tables)).toPrecision(2))) };
    }),
  };
}
