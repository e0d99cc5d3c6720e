import { deriveKey, type Key, permutation } from "@shiftwise/core";
import { atShare, mean } from "@shiftwise/core/statistics";
import type { Samples } from "@shiftwise/shift";
import { bothSides, type ColumnPair, sortedValues, withRows } from "./columns.js";
import { compareColumn } from "./compare-column.js";
import { type Findings, looksAlike } from "./findings.js";

/** A population that really moved looks exactly like one that is measured with an offset. Only labels tell them apart. */
export interface Offsets {
  /** The number columns whose whole distribution moved. */
  readonly columns: readonly string[];
  /** How far each moved, in its own unit. */
  readonly sizes: readonly number[];
  /** Whether the tables look alike once each of those is moved back. */
  readonly explains: boolean;
}

/** A column with an edge or a peak shows its move more sharply at one of these quantiles than in its mean. */
const LANDMARKS = [0.01, 0.1, 0.5, 0.9, 0.99];
/** The mean's move stands unless the column still differs at this level without it. */
const STILL_DIFFERS = 0.05;
const MOST_ROWS = 2000;
/** To `estimate` an offset, which the model file then holds, and to `retest` without it. */
const LEAST_ROWS = { estimate: 10, retest: 50 };

export function findOffsets(all: readonly ColumnPair[], findings: Findings, key: Key): Offsets {
  const shifted = new Set(findings.columns.flatMap(({ name, shifted }) => (shifted ? [name] : [])));
  const [source, target] = [all[0]!.source, all[0]!.target].map(({ length }) =>
    permutation(deriveKey(key, length), length).subarray(0, MOST_ROWS),
  ) as [Int32Array, Int32Array];
  const pairs = withRows(all, { source, target });
  const sizes = new Map<string, number>();
  const restored = pairs.map((pair, at) => {
    const whole = bothSides(all[at]!, sortedValues);
    const isMoved = pair.type === "number" && shifted.has(pair.name) && whole.target.length >= LEAST_ROWS.estimate;
    if (!isMoved || new Set(whole.source).size <= 2) return pair;
    const { size, movedBack } = bestMove(pair, whole);
    if (size !== 0) sizes.set(pair.name, size);
    return movedBack;
  });
  const canRetest = sizes.size > 0 && Math.min(source.length, target.length) >= LEAST_ROWS.retest;
  return { columns: [...sizes.keys()], sizes: [...sizes.values()], explains: canRetest && looksAlike(restored, key) };
}

/** `sorted` has all the values of the column of which `pair` is a sample. */
function bestMove(pair: ColumnPair, sorted: Samples<Float64Array>): { size: number; movedBack: ColumnPair } {
  // Rounded readings would otherwise differ in where their ties fall.
  const step = finestStep(pair.source);
  const snap = (value: number): number => Math.round(value / step);
  function tryMove(size: number): { size: number; movedBack: ColumnPair; pValue: number } {
    const target = pair.target.map((value) => snap(value - snap(size) * step));
    const movedBack = { ...pair, source: pair.source.map(snap), target };
    return { size, movedBack, pValue: compareColumn(movedBack).pValue };
  }
  const byMean = tryMove(mean(sorted.target) - mean(sorted.source));
  if (byMean.pValue >= STILL_DIFFERS) return byMean;
  const best = LANDMARKS.map((share) => tryMove(atShare(sorted.target, share) - atShare(sorted.source, share))).reduce(
    (holder, next) => (next.pValue > holder.pValue ? next : holder),
  );
  return best.pValue >= STILL_DIFFERS ? best : byMean;
}

function finestStep(values: Float64Array): number {
  const sorted = sortedValues(values);
  const range = sorted.at(-1)! - sorted[0]!;
  const least = sorted.reduce(
    (step, value, at) => (value > sorted[at - 1]! ? Math.min(step, value - sorted[at - 1]!) : step),
    range,
  );
  return Math.max(Number(least.toPrecision(6)), 1e-9 * range) || 1;
}
