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
  /** `[members, outputs]` for each value. They are scored together, which is quicker. */
  function meanScoresAt(column: number, values: readonly number[]): Map<number, number[]> {
    const [{ rows, cols }, count] = [moved, values.length * moved.rows];
    const data = new Float32Array(count * cols);
    values.forEach((_, at) => data.set(moved.data, at * rows * cols));
    for (let row = 0; row < count; row++) data[row * cols + column] = values[Math.floor(row / rows)]!;
    const scores = scoresOf({ rows: count, cols, data });
    const meanOf = (value: number, place: number): number => {
      const first = (Math.floor(place / outputs) * count + value * rows) * outputs + (place % outputs);
      let sum = 0;
      for (let row = 0; row < rows; row++) sum += scores[first + row * outputs]!;
      return sum / rows;
    };
    return new Map(values.map((value, at) => [value, upTo(members * outputs).map((place) => meanOf(at, place))]));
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
    const inners = [low !== median ? median : high, high !== median ? median : low] as const;
    const known = meanScoresAt(column, [
      ...new Set([low, median, high, (inners[0] + low) / 2, (inners[1] + high) / 2]),
    ]);
    const scoresAt = (value: number): number[] => known.get(value)!;
    const slopesBetween = (from: number, to: number): number[] =>
      scoresAt(to).map((score, at) => (score - scoresAt(from)[at]!) / (to - from));
    return [low, high].map((end, at): Tail => {
      const inner = inners[at]!;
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
