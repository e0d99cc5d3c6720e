// Whether a row's group gives its label away. The nearest row stands in for a model that can learn rows by heart.
import { createKey, type Matrix, permutation } from "@shiftwise/core";
import { atShare, mean, moments, upTo } from "@shiftwise/core/statistics";
import { lineResiduals } from "../data/line-residuals.js";
import { constantWithin } from "./subjects.js";

export interface Leakage {
  /** The share of the label's variance, beyond a line's, that the nearest row tells only if it is of the same group. */
  readonly size: number;
  /** Whether nearly all of these rows lie as close to a source row as the rows of one group do to each other. */
  readonly isSharedBy: (target: Matrix) => boolean;
}

const LEAST = { size: 0.1, errors: 3 };
/** As many rows seek their neighbours as this many cell comparisons allow, within these limits. */
const QUERIES = { work: 2e8, least: 100, most: 1000 };
/** The share of a target's rows that must be of known groups. */
export const SHARED = 0.8;

interface Nearest {
  readonly row: number;
  readonly square: number;
}

/** The nearest row of `x` to `cells`, and the nearest that is a stranger, over the given columns. */
function nearestTo(
  { rows, cols, data }: Matrix,
  columns: readonly number[],
  cells: ArrayLike<number>,
  { start, self = -1, ids }: { readonly start: number; readonly self?: number; readonly ids?: Float64Array },
): { any: Nearest; stranger: Nearest } {
  let any: Nearest = { row: self, square: Infinity };
  let stranger = any;
  // Each search starts elsewhere, so that ties fall fairly.
  for (let step = 0, row = start; step < rows; step++, row = row + 1 === rows ? 0 : row + 1) {
    let square = 0;
    for (let at = 0; at < columns.length && square < stranger.square; at++)
      square += (data[row * cols + columns[at]!]! - cells[at]!) ** 2;
    if (row === self || square >= stranger.square) continue;
    if (square < any.square) any = { row, square };
    if (!ids || ids[row] !== ids[self]) stranger = { row, square };
  }
  return { any, stranger };
}

const cellsOf = ({ cols, data }: Matrix, row: number, columns: readonly number[]): Float64Array =>
  Float64Array.from(columns, (col) => data[row * cols + col]!);

/** Neighbours of some source rows over the given columns, and the test of a target against them. */
export function searchNeighbours(
  x: Matrix,
  ids: Float64Array,
  columns: readonly number[],
): Pick<Leakage, "isSharedBy"> & { readonly found: readonly { row: number; any: Nearest; stranger: Nearest }[] } {
  const count = Math.min(QUERIES.most, Math.max(QUERIES.least, QUERIES.work / (x.rows * columns.length)));
  const order = permutation(createKey(0), x.rows);
  const found = Array.from(order.subarray(0, count), (row, at) => ({
    row,
    ...nearestTo(x, columns, cellsOf(x, row, columns), { start: order.at(-1 - at)!, self: row, ids }),
  }));
  function isSharedBy(target: Matrix): boolean {
    const strangers = Float64Array.from(found, ({ stranger }) => stranger.square).sort();
    const closeShare = (squares: ArrayLike<number>): number =>
      mean(Array.from(squares, (square) => Number(square === 0 || square < atShare(strangers, 0.1))));
    const squares = Array.from(
      permutation(createKey(1), target.rows).subarray(0, count),
      (row) => nearestTo(x, columns, cellsOf(target, row, columns), { start: 0 }).any.square,
    );
    const [ifNew, ifKnown] = [closeShare(strangers), closeShare(found.map(({ any }) => any.square))];
    return closeShare(squares) >= ifNew + SHARED * (ifKnown - ifNew) - 1 / Math.sqrt(4 * squares.length);
  }
  return { found, isSharedBy };
}

/** `outcomes` has the amounts, or a column of 0 and 1 for each of some classes. A model may know a group by any columns. */
export function findLeakage(x: Matrix, outcomes: readonly Float64Array[], ids: Float64Array): Leakage | undefined {
  const traits = constantWithin(x, ids);
  // A line through the groups' own traits would take up their effects.
  const varying = upTo(x.cols).filter((col) => !traits.includes(col));
  const residuals = outcomes.map((y) => lineResiduals(x, y, varying));
  const variance = residuals.reduce((sum, each) => sum + moments(each).sd ** 2, 0);
  for (const columns of [traits, upTo(x.cols)]) {
    if (columns.length === 0) continue;
    const { found, isSharedBy } = searchNeighbours(x, ids, columns);
    const gains = Float64Array.from(found, ({ row, any, stranger }) =>
      residuals.reduce((sum, each) => sum + (each[row]! * (each[any.row]! - each[stranger.row]!)) / variance, 0),
    );
    const { mean: size, sd } = moments(gains);
    if (size > Math.max(LEAST.size, (LEAST.errors * sd) / Math.sqrt(gains.length))) return { size, isSharedBy };
  }
  return undefined;
}
