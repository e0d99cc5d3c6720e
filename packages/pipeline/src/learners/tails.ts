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
 * on average, between its median and that edge. A monotone rule holds for that slope since it holds for the trees.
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
    const [edges, median] = [
      roundOutward(atShare(sorted, EDGE_SHARE), atShare(sorted, 1 - EDGE_SHARE)),
      atShare(sorted, 0.5),
    ];
    const ends = [atShare(sorted, EDGE_SHARE), atShare(sorted, 1 - EDGE_SHARE)] as const;
    if (ends[0] === ends[1]) return [];
    const scores = new Map([...new Set([...ends, median])].map((value) => [value, meanScoresAt(column, value)]));
    return ends.map((end, at): Tail => {
      const inner = end === median ? ends[1 - at]! : median;
      const slopes = scores
        .get(end)!
        .map((score, place) => Number(((score - scores.get(inner)![place]!) / (end - inner)).toPrecision(4)) + 0);
      return { column, side: 2 * at - 1, edge: edges[at]! + 0, slopes };
    });
  });
}
