// Which labelled rows a model has had, by checksums of what it read in them.
import { type Matrix, mixBits } from "@shiftwise/core";
import { columnOf, joined, upTo } from "@shiftwise/core/statistics";
import type { TableEncoder } from "@shiftwise/datasets";
import type { SeenRows } from "@shiftwise/model/parts";

/** For each of some rows. Times are as the encoder scales them. */
export interface RowChecksums {
  readonly checksums: Int32Array;
  readonly times?: Float64Array;
}

/** Of the rows that `update` is given, a model knows this many of the latest. */
const MOST_KNOWN = 50_000;
/** The share of new rows that may by chance be taken for seen ones. */
const BY_CHANCE = 0.001;
const LONGEST_WINDOW = 32;

/** `x` is as the encoder gives it. Effects are left out, since the training rows have their own. */
export function checksumsOf(
  x: Matrix<Float32Array>,
  y: Float64Array,
  { features }: TableEncoder,
  time?: number,
): RowChecksums {
  const read = upTo(features.length).filter((at) => features[at]!.role !== "effect");
  const cells = new Int32Array(x.data.buffer, x.data.byteOffset, x.data.length);
  const checksums = new Int32Array(Float32Array.from(y, (label) => label + 0).buffer).map((label, row) => {
    let sum = mixBits(label + 1);
    for (const at of read)
      if (cells[row * x.cols + at] !== 0) sum = mixBits(mixBits(sum + at) ^ cells[row * x.cols + at]!);
    return sum;
  });
  return { checksums, times: time === undefined ? undefined : columnOf(x, time) };
}

const sumOf = (checksums: ArrayLike<number>): number =>
  Array.from(checksums).reduce((sum, each) => (sum + each) | 0, 0);

/** After `fit` has trained on these rows. It keeps one checksum for them all, so that no single row can be told from it. */
export function afterFit(seen: SeenRows, { checksums, times }: RowChecksums, end?: number): SeenRows {
  const until = seen.trained === 0 ? end : seen.until;
  const run = checksums.filter((_, row) => until === undefined || times![row]! >= until);
  return { ...seen, until, runs: [...seen.runs, [run.length, sumOf(run)]], trained: seen.trained + checksums.length };
}

/** After `update` has learned from these rows, in this order. */
export function afterUpdate(seen: SeenRows, checksums: Int32Array): SeenRows {
  const known = Int32Array.from(joined([seen.checksums, checksums]).subarray(-MOST_KNOWN));
  return { ...seen, checksums: known, added: seen.added + checksums.length };
}

/** The rows without the first stretch of `length` whose checksums add up to `sum`. */
function withoutRun(
  rows: readonly number[],
  checksums: Int32Array,
  [length, sum]: SeenRows["runs"][number],
): readonly number[] {
  for (let [end, total] = [0, 0]; end < rows.length && length > 0; end++) {
    total = (total + checksums[rows[end]!]! - (end < length ? 0 : checksums[rows[end - length]!]!)) | 0;
    if (end + 1 >= length && total === sum) return rows.toSpliced(end + 1 - length, length);
  }
  return rows;
}

function tally(keys: Iterable<number>): Map<number, number> {
  const counts = new Map<number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/**
 * In a table of few distinct rows, a new one often equals an old one. So a row counts as seen only as one of so many in a row
 * that were, that chance would hardly give them.
 */
function windowFor(known: Int32Array, given: Int32Array): number {
  const pairs = (all: Int32Array): [number, number] => [
    [...tally(all).values()].reduce((sum, count) => sum + count * (count - 1), 0),
    all.length * (all.length - 1),
  ];
  const [[alike, all], [ownAlike, own]] = [pairs(known), pairs(given)];
  const chance = (alike + ownAlike) / (all + own) || 0;
  const needed = chance < 1 ? Math.ceil(Math.log(BY_CHANCE / known.length) / Math.log(chance)) : Infinity;
  return Math.max(1, Math.min(needed, LONGEST_WINDOW, known.length, given.length));
}

const windowsOf = (checksums: Int32Array, length: number): number[] =>
  upTo(checksums.length - length + 1).map((first) =>
    checksums.subarray(first, first + length).reduce((sum, each) => mixBits(sum ^ each) + 1, 0),
  );

/** Of the rows in `order`, which is that of time: those that the model has not had, and how many lie before its training's end. */
export function unseenAmong(
  seen: SeenRows,
  { checksums, times }: RowChecksums,
  order: readonly number[],
  skipsCopies = false,
): { rows: number[]; earlier: number } {
  const later = order.filter((row) => !(times && seen.until !== undefined && times[row]! < seen.until));
  const met = new Set<number>();
  const rest = seen.runs
    .reduce((rows, run) => withoutRun(rows, checksums, run), later as readonly number[])
    .filter((row) => !skipsCopies || met.size < met.add(checksums[row]!).size);
  const given = Int32Array.from(rest, (row) => checksums[row]!);
  const isSeen = new Uint8Array(rest.length);
  if (given.length > 0 && seen.checksums.length > 0) {
    const length = windowFor(seen.checksums, given);
    const [known, windows] = [windowsOf(seen.checksums, length), windowsOf(given, length)];
    const left = tally(known);
    windows.forEach((window, first) => {
      if (!left.get(window)) return;
      left.set(window, left.get(window)! - 1);
      isSeen.fill(1, first, first + length);
    });
    // Rows before the oldest that is still known were seen before it.
    if (seen.added > seen.checksums.length) isSeen.fill(1, 0, Math.max(0, windows.indexOf(known[0]!)));
  }
  return { rows: rest.filter((_, at) => !isSeen[at]), earlier: order.length - later.length };
}
