import { type Forest, scorerOf } from "@shiftwise/boost/forest";
import { type Matrix, takeRows } from "@shiftwise/core";
import { atShare, columnOf, upTo } from "@shiftwise/core/statistics";
import type { Tail } from "@shiftwise/model/parts";
import { roundOutward } from "../tables/transforms.js";

/** This share of a column lies past each edge. */
const EDGE_SHARE = 0.005;
const ROWS = { forEdges: 2000, moved: 48 };

const spread = (x: Matrix, most: number): Matrix => {
  const count = Math.min(most, x.rows);
  return takeRows(
    x,
    upTo(count).map((at) => Math.floor((at * x.rows) / count)),
  );
};

/**
 * Trees are flat past their training rows. So each of these columns goes on from its edge with the slope that the trees have,
 * on average, between its median and that edge, or with that of the outer half if the curve is levelling off. A monotone rule
 * holds for those slopes since it holds for the trees.
 */
export function tailsOf(forest: Forest, x: Matrix, columns: readonly number[]): Tail[] {
  const { members, outputs, cells } = forest;
  const [scoresOf, sample, moved] = [scorerOf(forest), spread(x, ROWS.forEdges), spread(x, ROWS.moved)];
  function meanScoresAt(column: number, value: number): number[] {
    const data = moved.data.slice();
    for (let row = 0; row < moved.rows; row++) data[row * moved.cols + column] = value;
    const sums = new Array<number>(members * outputs).fill(0);
    scoresOf({ ...moved, data }).forEach(
      (score, at) => (sums[Math.floor(at / outputs / moved.rows) * outputs + (at % outputs)]! += score),
    );
    return sums.map((sum) => sum / moved.rows);
  }
  const used = new Set(cells.map(({ column }) => column));
  return columns.flatMap((column) => {
    const sorted = columnOf(sample, column)
      .filter((value) => !Number.isNaN(value))
      .sort();
    if (!used.has(column) || sorted.length === 0) return [];
    const [low, median, high] = [EDGE_SHARE, 0.5, 1 - EDGE_SHARE].map((share) => atShare(sorted, share)) as [
      number,
      number,
      number,
    ];
    if (low === high) return [];
    const known = new Map<number, number[]>();
    const scoresAt = (value: number): number[] =>
      known.get(value) ?? known.set(value, meanScoresAt(column, value)).get(value)!;
    const slopesBetween = (from: number, to: number): number[] =>
      scoresAt(to).map((score, at) => (score - scoresAt(from)[at]!) / (to - from));
    return [low, high].map((end, at): Tail => {
      const inner = end !== median ? median : at === 0 ? high : low;
      const near = slopesBetween((inner + end) / 2, end);
      const slopes = slopesBetween(inner, end).map(
        (slope, place) => Number(gentler(slope, near[place]!).toPrecision(4)) + 0,
      );
      return { column, side: 2 * at - 1, edge: roundOutward(low, high)[at]! + 0, slopes };
    });
  });
}

const gentler = (first: number, second: number): number =>
  first * second <= 0 ? 0 : Math.abs(first) < Math.abs(second) ? first : second;
