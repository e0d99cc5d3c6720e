import { deriveKey, type Key, permutation } from "@shiftwise/core";
import type { Samples } from "@shiftwise/shift";
import { welchTest } from "@shiftwise/shift/discrepancy";
import { bothSides, type ColumnPair, ranksAmong, sortedValues } from "./columns.js";

/** Two columns that go together differently in the two tables. */
export interface Relation extends Samples<number> {
  /** `source` and `target` are their rank correlations. */
  readonly columns: readonly [string, string];
  /** Allowing for all the pairs that were tried. */
  readonly pValue: number;
}

/** Every pair is tried, so the work is bounded by taking the first columns and a sample of rows. */
const MOST = { columns: 60, rows: 3000 };
const LEAST_ROWS = 50;

/** The pair of columns whose rank correlation changed most surely. */
export function mostChangedRelation(pairs: readonly ColumnPair[], key: Key): Relation | undefined {
  const sizes = bothSides(pairs[0]!, (values) => values.length);
  if (Math.min(sizes.source, sizes.target) < LEAST_ROWS) return undefined;
  const rows = bothSides(sizes, (size) => permutation(deriveKey(key, size), size).subarray(0, MOST.rows));
  const scored = pairs
    .filter(({ type }) => type === "number" || type === "date")
    .slice(0, MOST.columns)
    .flatMap(({ name, source, target }) => {
      const [first, second] = [rankScores(source, rows.source), rankScores(target, rows.target)];
      return first && second ? [{ name, source: first, target: second }] : [];
    });

  let best: Relation | undefined;
  let surest = 0;
  const tried = (scored.length * (scored.length - 1)) / 2;
  const products = bothSides(rows, ({ length }) => new Float64Array(length));
  scored.forEach((first, at) => {
    for (const second of scored.slice(at + 1)) {
      const means = { source: 0, target: 0 };
      for (const side of ["source", "target"] as const) {
        const [left, right, product] = [first[side], second[side], products[side]];
        for (let row = 0; row < product.length; row++) means[side] += product[row] = left[row]! * right[row]!;
        means[side] /= product.length;
      }
      const { statistic, pValue } = welchTest(products);
      if (Math.abs(statistic) <= surest) continue;
      surest = Math.abs(statistic);
      best = { columns: [first.name, second.name], ...means, pValue: Math.min(1, pValue * tried) };
    }
  });
  return best;
}

/**
 * Ranks within one table, with mean 0 and variance 1, so that a column's own shift does not show. Nothing for a column
 * that is mostly one value or missing, whose products are too skewed to test.
 */
function rankScores(column: Float64Array, rows: Int32Array): Float64Array | undefined {
  const values = Float64Array.from(rows, (row) => column[row]!);
  const scores = ranksAmong(sortedValues(values), values).map((rank, row) =>
    Number.isNaN(values[row]) ? 0 : rank - 0.5,
  );
  // Ranks without ties have a variance of 1/12.
  const variance = scores.reduce((sum, score) => sum + score ** 2, 0) / scores.length;
  return variance > 0.6 / 12 ? scores.map((score) => score / Math.sqrt(variance)) : undefined;
}
