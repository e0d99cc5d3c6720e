// Each row's nearest other row, and the nearest that is of another group.
import { createKey, type Matrix, permutation } from "@shiftwise/core";
import { atShare, mean, upTo } from "@shiftwise/core/statistics";
import { eachLine } from "@shiftwise/core/wasm";

/** As many rows seek their neighbours as this many cell comparisons allow, within these limits. */
const QUERIES = { work: 2e8, least: 100, most: 1000 };
/** The share of a target's rows that must be of known groups. */
export const SHARED = 0.8;

interface Nearest {
  row: number;
  square: number;
}

export interface Neighbours {
  /** For some of the source's rows. A stranger is of another group. */
  readonly found: readonly Readonly<{ row: number; any: Nearest; stranger: Nearest }>[];
  /** Whether nearly all of these rows lie as close to a source row as the rows of one group do to each other. */
  readonly isSharedBy: (target: Matrix) => boolean;
}

function pickCells({ cols, data }: Matrix, rows: ArrayLike<number>, columns: readonly number[]): Matrix {
  const picked = new Float32Array(rows.length * columns.length);
  for (let row = 0, to = 0; row < rows.length; row++)
    for (let at = 0; at < columns.length; at++) picked[to++] = data[rows[row]! * cols + columns[at]!]!;
  return { rows: rows.length, cols: columns.length, data: picked };
}

/** One row's search. `nearest` has the nearest of all, and then that of each grouping's strangers. */
interface Search {
  readonly self: number;
  /** Of rows that tie, the first from this one on wins. Each search starts elsewhere, so that ties fall fairly. */
  readonly start: number;
  readonly nearest: readonly Nearest[];
}

/** What a row's square must lie below, to take the place of one that is held. */
const barOf = ({ row, square }: Nearest, winsTieBefore: number): number =>
  row < winsTieBefore ? square * (1 + Number.EPSILON) + Number.MIN_VALUE : square;

/** Holds `row` wherever it is the nearest so far. Returns the highest bar that is left. */
function offer(
  { self, start, nearest }: Search,
  groupings: readonly Float64Array[],
  row: number,
  square: number,
): number {
  const winsTieBefore = row >= start ? start : 0;
  let highest = 0;
  for (let place = 0; place < nearest.length; place++) {
    const held = nearest[place]!;
    const counts = place === 0 ? row !== self : groupings[place - 1]![row] !== groupings[place - 1]![self];
    if (counts && square < barOf(held, winsTieBefore)) {
      held.row = row;
      held.square = square;
    }
    highest = Math.max(highest, barOf(held, winsTieBefore));
  }
  return highest;
}

/** `squares` are from the search's row to those from `from` on, and come in rising order of rows. */
function consider(search: Search, groupings: readonly Float64Array[], squares: Float64Array, from: number): void {
  const turn = search.start - from;
  for (let at = 0, bar = Infinity; at < squares.length; at++)
    if (squares[at]! < bar || at === turn) bar = offer(search, groupings, from + at, squares[at]!);
}

/** Searches over the given columns of `x`, once for all the `groupings`, each of which has a group for each row. */
export function searchNeighbours(
  x: Matrix<Float32Array>,
  groupings: readonly Float64Array[],
  columns: readonly number[],
): Neighbours[] {
  const count = Math.min(QUERIES.most, Math.max(QUERIES.least, QUERIES.work / (x.rows * columns.length)));
  const order = permutation(createKey(0), x.rows);
  const known = columns.length === x.cols ? x : pickCells(x, upTo(x.rows), columns);
  const asking = order.subarray(0, count);
  const searches = Array.from(asking, (self, at) => ({
    self,
    start: order.at(-1 - at)!,
    nearest: upTo(1 + groupings.length).map(() => ({ row: self, square: Infinity })),
  }));
  eachLine(pickCells(x, asking, columns), known, {}, (squares, at, from) =>
    consider(searches[at]!, groupings, squares, from),
  );

  function squaresFrom(target: Matrix): Float64Array {
    const some = pickCells(target, permutation(createKey(1), target.rows).subarray(0, count), columns);
    const least = new Float64Array(some.rows).fill(Infinity);
    eachLine(some, known, {}, (squares, row) => {
      for (let at = 0; at < squares.length; at++) if (squares[at]! < least[row]!) least[row] = squares[at]!;
    });
    return least;
  }
  return groupings.map((_, at) => {
    const found = searches.map(({ self, nearest }) => ({ row: self, any: nearest[0]!, stranger: nearest[at + 1]! }));
    return { found, isSharedBy: (target) => areAsClose(squaresFrom(target), found) };
  });
}

function areAsClose(squares: Float64Array, found: Neighbours["found"]): boolean {
  const strangers = Float64Array.from(found, ({ stranger }) => stranger.square).sort();
  const closeShare = (some: ArrayLike<number>): number =>
    mean(Array.from(some, (square) => Number(square === 0 || square < atShare(strangers, 0.1))));
  const [ifNew, ifKnown] = [closeShare(strangers), closeShare(found.map(({ any }) => any.square))];
  return closeShare(squares) >= ifNew + SHARED * (ifKnown - ifNew) - 1 / Math.sqrt(4 * squares.length);
}
