import { deriveKey, type Key, permutation } from "@shiftwise/core";
import { type ColumnPair, sortedValues, withRows } from "../diagnosis/columns.js";
import { type Findings, looksAlike } from "../diagnosis/findings.js";
import { mean } from "../statistics.js";

/** A population that really moved looks exactly like one that is measured with an offset. Only labels tell them apart. */
export interface Offsets {
  /** The number columns whose whole distribution moved. */
  readonly columns: readonly string[];
  /** Whether the tables look alike once each of those is moved back. */
  readonly explains: boolean;
}

const MOST_ROWS = 2000;
/** To `estimate` an offset, which the model file then holds, and to `retest` without it. */
const LEAST_ROWS = { estimate: 10, retest: 50 };

export function findOffsets(all: readonly ColumnPair[], findings: Findings, key: Key): Offsets {
  const shifted = new Set(findings.columns.flatMap(({ name, shifted }) => (shifted ? [name] : [])));
  const [source, target] = [all[0]!.source, all[0]!.target].map(({ length }) =>
    permutation(deriveKey(key, length), length).subarray(0, MOST_ROWS),
  ) as [Int32Array, Int32Array];
  const pairs = withRows(all, { source, target });
  const numbers = pairs.filter((pair) => pair.type === "number" && new Set(sortedValues(pair.source)).size > 2);
  const moveOf = (pair: ColumnPair): number => mean(sortedValues(pair.target)) - mean(sortedValues(pair.source)) || 0;
  const moved = numbers.filter(
    (pair) => shifted.has(pair.name) && moveOf(pair) !== 0 && sortedValues(pair.target).length >= LEAST_ROWS.estimate,
  );
  const columns = moved.map(({ name }) => name);
  if (moved.length === 0 || Math.min(source.length, target.length) < LEAST_ROWS.retest)
    return { columns, explains: false };

  const restored = pairs.map((pair) => {
    if (!moved.includes(pair)) return pair;
    // Rounded readings would otherwise differ in where their ties fall.
    const step = finestStep(pair.source);
    const move = Math.round(moveOf(pair) / step) * step;
    const snap = (value: number): number => Math.round(value / step);
    return { ...pair, source: pair.source.map(snap), target: pair.target.map((value) => snap(value - move)) };
  });
  return { columns, explains: looksAlike(restored, key) };
}

function finestStep(values: Float64Array): number {
  const sorted = sortedValues(values);
  const range = sorted.at(-1)! - sorted[0]!;
  const least = sorted.reduce(
    (step, value, at) => (value > sorted[at - 1]! ? Math.min(step, value - sorted[at - 1]!) : step),
    range,
  );
  return Math.max(Number(least.toPrecision(6)), 1e-9 * range);
}
