// What a column's move does to the predictions, by partial dependence (Friedman, 2001).
import { type Matrix, rowOf } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { meanPrediction, type Sampler } from "../doubt/draws.js";
import { BLANK, FIRST_VALUE, isOrdered, type WatchedColumn } from "./bins.js";

/** A share of a column's cells: their bin and, for a number, their mean. */
export interface Cells {
  readonly share: number;
  readonly bin: number;
  readonly value: number;
}

/** Values are rounded to this, in standard deviations, so that periods can share their predictions. */
const STEP = 1 / 16;

/** The mean distance that the first's mass must travel to become the second's. */
function wasserstein(first: readonly (readonly [number, number])[], second: typeof first): number {
  const steps = [...first, ...second.map(([place, share]) => [place, -share] as const)].sort(([a], [b]) => a - b);
  let [carried, distance] = [0, 0];
  steps.forEach(([place, share], at) => {
    carried += share;
    distance += Math.abs(carried) * ((steps[at + 1]?.[0] ?? place) - place);
  });
  return distance;
}

/**
 * Gives the effect of a move in one column: in the label's unit, or as a total variation of the chances. The other columns are
 * as in `background`. `effectsAt` has the further features of each category that has been seen, by bin.
 */
export function effectMeasure(
  sampler: Sampler,
  background: Matrix,
  column: WatchedColumn,
  effectsAt: ReadonlyMap<number, readonly number[]>,
): (was: readonly Cells[], now: readonly Cells[]) => number {
  const { kind, features, effects, flag } = column;
  const known = new Map<string, number[]>();
  function predictedAt(bin: number, value: number): number[] {
    const x = { ...background, data: background.data.slice() };
    for (const cells of upTo(x.rows).map((row) => rowOf(x, row))) {
      if (flag !== undefined) cells[flag] = Number(bin === BLANK);
      if (kind === "category") features.forEach((feature, at) => (cells[feature] = Number(bin === FIRST_VALUE + at)));
      else if (isOrdered(column)) cells[features[0]!] = value;
      effects.forEach((feature, at) => (cells[feature] = effectsAt.get(bin)?.[at] ?? 0));
    }
    const means = meanPrediction(sampler, x);
    return upTo(means.cols).map((output) => mean(columnOf(means, output)));
  }
  function predicted({ bin, value }: Cells): number[] {
    const rounded = STEP * Math.round(value / STEP);
    const key = isOrdered(column) && bin !== BLANK ? `at ${rounded}` : `${bin}`;
    return known.get(key) ?? known.set(key, predictedAt(bin, rounded)).get(key)!;
  }
  return (was, now) => {
    const along = (all: readonly Cells[], output: number): [number, number][] =>
      all.flatMap((cells) => (cells.share > 0 ? [[predicted(cells)[output]!, cells.share]] : []));
    const sum = upTo(sampler.width).reduce(
      (all, output) => all + wasserstein(along(was, output), along(now, output)),
      0,
    );
    return sampler.width > 1 ? sum / 2 : sum;
  };
}
