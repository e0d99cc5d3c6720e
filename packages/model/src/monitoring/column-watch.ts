// One input column through the periods: whether it moved or broke, and what that does to the predictions.
import type { Matrix } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import type { EncodedRows } from "../encoding/encode.js";
import type { ModelParts } from "../prediction/parts.js";
import { binCount, binsOf, BLANK, FIRST_VALUE, isOrdered, STRANGE, type WatchedColumn } from "./bins.js";
import { describeMove } from "./describe-move.js";
import { effectMeasure } from "./effects.js";
import type { ColumnMemory, Histogram } from "./memory.js";
import { evidenceOf, largest, type Move, movesBetween, sizeOf } from "./moves.js";
import type { MovedColumn } from "./results.js";

/** What one period had in a column. */
export interface ColumnTally {
  readonly counts: Int32Array;
  /** For a number: the sum of each bin's values, and the least and the most of all, and of the strange ones. */
  readonly sums: Float64Array;
  readonly ends: Record<"all" | "strange", [number, number]>;
}

export interface ColumnFinding extends MovedColumn {
  /** Whether the training rows never moved so far in as long a time, and `update` has not had such rows lately. */
  readonly isUnusual: boolean;
  readonly isBroken: boolean;
}

export interface ColumnWatch {
  start(): ColumnTally;
  /** `tallyOf` gives a row's period, if it has one. */
  add(rows: EncodedRows, tallyOf: (row: number) => ColumnTally | undefined): void;
  /** `stretch` is the place among the memory's durations. A move must have so many `nats` of evidence for it. */
  judge(
    periods: readonly ColumnTally[],
    about: { stretch: number; nats: number; background: Matrix },
  ): ColumnFinding | undefined;
}

/** Changes in a share of the rows: smaller ones are trifles, and from `broken` odd cells are a fault. */
const SHARE = { trifle: 0.05, broken: 0.1, nearlyAll: 0.9 };
/** Far numbers are a fault only past this many standard deviations, as predictors read them. Nearer ones may be a real move. */
const FAULTY = 4;
/** Among more categories than this, new ones keep coming. */
const FEW_CATEGORIES = 20;
/** A column that moved this far within the training rows' time may well hold one value for a period. */
const SLOW = 0.4;
/** A number that varies by less than this many standard deviations is stuck. */
const STUCK = 0.02;

function merged(first: ColumnTally, second: ColumnTally): ColumnTally {
  const ends = (name: keyof ColumnTally["ends"]): [number, number] => [
    Math.min(first.ends[name][0], second.ends[name][0]),
    Math.max(first.ends[name][1], second.ends[name][1]),
  ];
  return {
    counts: first.counts.map((count, bin) => count + second.counts[bin]!),
    sums: first.sums.map((sum, bin) => sum + second.sums[bin]!),
    ends: { all: ends("all"), strange: ends("strange") },
  };
}

export function watchColumn(parts: ModelParts, column: WatchedColumn, memory: ColumnMemory): ColumnWatch {
  const { edges, centres, trained, recent, wander, blankWander } = memory;
  const [count, effectsAt] = [binCount(column, edges), new Map<number, number[]>()];
  let effectOf: ReturnType<typeof effectMeasure> | undefined;

  function add(rows: EncodedRows, tallyOf: (row: number) => ColumnTally | undefined): void {
    const { cols, data } = rows.x;
    binsOf(column, edges, rows).forEach((bin, row) => {
      const tally = tallyOf(row);
      if (!tally) return;
      tally.counts[bin]!++;
      if (column.effects.length > 0 && !effectsAt.has(bin))
        effectsAt.set(
          bin,
          column.effects.map((feature) => data[row * cols + feature]!),
        );
      if (bin === BLANK || !isOrdered(column)) return;
      const value = data[row * cols + column.features[0]!]!;
      tally.sums[bin]! += value;
      for (const ends of bin === STRANGE ? [tally.ends.all, tally.ends.strange] : [tally.ends.all])
        [ends[0], ends[1]] = [Math.min(ends[0], value), Math.max(ends[1], value)];
    });
  }

  const judge: ColumnWatch["judge"] = (periods, { stretch, nats, background }) => {
    const { counts, sums, ends } = periods.reduce(merged);
    const rows = counts.reduce((sum, each) => sum + each);
    const shares = Array.from(counts, (each) => each / rows);
    const odd = (reference: Histogram): Move[] =>
      [BLANK, STRANGE].map((bin) => ({ bin, isCumulative: false, was: reference.shares[bin]!, now: shares[bin]! }));
    const ofValues = (reference: Histogram): Move[] =>
      column.kind === "presence" ? [] : movesBetween(reference.shares, shares, isOrdered(column));
    const clear = (moves: readonly Move[], reference: Histogram, allowed = 0): Move[] =>
      moves.filter(
        (move) =>
          sizeOf(move) >= SHARE.trifle && evidenceOf(move, rows, reference.rows, allowed) > nats + Math.log(count),
      );
    const moves = clear([...odd(trained), ...ofValues(trained)], trained);
    if (moves.length === 0) return undefined;

    const usual = wander[stretch] ?? 0;
    const references = recent ? [trained, recent] : [trained];
    const risen = (reference: Histogram): Move[] =>
      clear(odd(reference), reference, blankWander[stretch]).filter(({ was, now }) => now - was >= SHARE.broken);
    const hasWandered = references.every((reference) => clear(ofValues(reference), reference, usual).length > 0);
    const hasOddCells = references.every((reference) => risen(reference).length > 0);
    const move = largest(hasOddCells ? risen(trained) : moves);
    const isOne = ([least, most]: readonly number[]): boolean => Math.abs(most! - least!) < STUCK;
    const isFault =
      move.bin === BLANK ||
      (column.kind === "category"
        ? column.categories.length <= FEW_CATEGORIES || move.now >= SHARE.nearlyAll
        : // One code, or the whole column in another unit.
          Math.max(...ends.strange.map(Math.abs)) > FAULTY && (move.now >= SHARE.nearlyAll || isOne(ends.strange)));
    const isStuck =
      hasWandered &&
      !hasOddCells &&
      usual < SLOW &&
      (isOrdered(column) ? isOne(ends.all) : Math.max(...shares) === 1) &&
      trained.shares[shares.indexOf(Math.max(...shares))]! < SHARE.nearlyAll;
    effectOf ??= effectMeasure(parts.fitted, background, column, effectsAt);
    const effect = effectOf(
      upTo(count).map((bin) => ({ bin, share: trained.shares[bin]!, value: centres[bin - FIRST_VALUE] ?? 0 })),
      upTo(count).map((bin) => ({ bin, share: shares[bin]!, value: sums[bin]! / counts[bin]! || 0 })),
    );
    const change = describeMove(parts, column, edges, move);
    return {
      ...{ name: column.name, effect, size: sizeOf(largest(moves)) },
      change: isStuck ? `is stuck at one value: it ${change}` : change,
      isUnusual: hasWandered || hasOddCells,
      isBroken: isStuck || (hasOddCells && isFault),
    };
  };

  const start = (): ColumnTally => ({
    counts: new Int32Array(count),
    sums: new Float64Array(isOrdered(column) ? count : 0),
    ends: { all: [Infinity, -Infinity], strange: [Infinity, -Infinity] },
  });
  return { start, add, judge };
}
