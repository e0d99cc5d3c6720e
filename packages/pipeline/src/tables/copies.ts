// Rows that repeat one another, exactly or nearly. A model that has seen one copy is not tested by the next.
import { createKey, deriveKey, type Matrix, mixBits, permutation, randomStream } from "@shiftwise/core";
import { moments, upTo } from "@shiftwise/core/statistics";

/** With copies in a smaller share of the rows, beyond what chance gives, held-out errors shrink by under 5%. */
const LEAST_SHARE = 0.1;
/** Where shuffled columns repeat rows this often, the columns are just coarse, and new rows will be repeats too. */
const COARSE_SHARE = 0.25;
/** Near-copies lie this many times closer to each other than to the next row. */
const APART = 4;
/** In fewer finely measured columns, rows lie that close by chance. */
const LEAST_FINE_COLUMNS = 3;
const SEARCH = { trees: 3, leaf: 32, mostCells: 20_000_000, sampledRows: 200 };

/** Joins rows into groups. */
export class Grouping {
  private readonly parents: Int32Array;

  constructor(rows: number) {
    this.parents = new Int32Array(rows).map((_, row) => row);
  }

  private rootOf(start: number): number {
    let row = start;
    while (this.parents[row] !== row) row = this.parents[row] = this.parents[this.parents[row]!]!;
    return row;
  }

  join(first: number, second: number): void {
    const [own, other] = [this.rootOf(first), this.rootOf(second)];
    this.parents[Math.max(own, other)] = Math.min(own, other);
  }

  /** Rows with one id are joined. NaN joins nothing. */
  joinAll(ids: Float64Array): this {
    const firsts = new Map<number, number>();
    ids.forEach((id, row) =>
      firsts.has(id) ? this.join(firsts.get(id)!, row) : Number.isNaN(id) || firsts.set(id, row),
    );
    return this;
  }

  /** Each row's group, as the number of its first row. */
  ids(): Float64Array {
    return new Float64Array(this.parents.length).map((_, row) => this.rootOf(row));
  }
}

/** Of `ids` from a `Grouping`: the share of rows that are not alone in their group. */
function sharedShare(ids: Float64Array): number {
  const sizes = new Int32Array(ids.length);
  for (const id of ids) sizes[id]!++;
  return ids.filter((id) => sizes[id]! > 1).length / ids.length;
}

/**
 * Each row's group of copies, if there are enough to matter. `amounts` are the labels of a regression, which a copy
 * repeats too. The `skipped` features, such as a row counter, may differ between copies.
 */
export function findCopies(
  x: Matrix<Float32Array>,
  amounts: Float64Array | undefined,
  skipped: readonly number[],
): Float64Array | undefined {
  const columns = upTo(x.cols).filter((col) => !skipped.includes(col));
  const { mean: centre, sd } = moments(amounts ?? new Float64Array(1));
  const labels = Float32Array.from(amounts ?? [], (label) => (label - centre) / sd || 0);
  const cells: Cells = {
    rows: x.rows,
    width: columns.length + Number(amounts !== undefined),
    at: (row, col) => (col < columns.length ? x.data[row * x.cols + columns[col]!]! : labels[row]!),
  };
  const grouping = new Grouping(x.rows).joinAll(hashRows(cells));
  const exact = grouping.ids();
  const byChance =
    sharedShare(exact) < LEAST_SHARE ? 0 : sharedShare(new Grouping(x.rows).joinAll(hashRows(shuffled(cells))).ids());
  if (byChance > COARSE_SHARE) return undefined;
  joinNearCopies(
    cells,
    upTo(x.rows).filter((row) => exact[row] === row),
    grouping,
  );
  const ids = grouping.ids();
  return sharedShare(ids) - byChance >= LEAST_SHARE ? ids : undefined;
}

interface Cells {
  readonly rows: number;
  readonly width: number;
  readonly at: (row: number, col: number) => number;
}

/** Each column in an order of its own. */
function shuffled({ rows, width, at }: Cells): Cells {
  const order = permutation(createKey(0), rows);
  const starts = upTo(width).map((col) => mixBits(col + 1) % rows);
  return { rows, width, at: (row, col) => at(order[(row + starts[col]!) % rows]!, col) };
}

/** 52 bits for each row. */
function hashRows({ rows, width, at }: Cells): Float64Array {
  const cell = new Float32Array(1);
  const bits = new Int32Array(cell.buffer);
  return new Float64Array(rows).map((_, row) => {
    let [first, second] = [1, 2];
    for (let col = 0; col < width; col++) {
      cell[0] = at(row, col) + 0; // Adding zero turns −0 into 0.
      first = mixBits(first ^ bits[0]!);
      second = mixBits((second + first) | 0);
    }
    return (first >>> 0) * 2 ** 20 + (second >>> 12);
  });
}

/** Neighbours are sought within the leaves of random projection trees, which takes time in step with the rows. */
function joinNearCopies({ width, at }: Cells, rows: readonly number[], grouping: Grouping): void {
  const sample = rows.filter((_, place) => place % Math.ceil(rows.length / SEARCH.sampledRows) === 0);
  const isFine = (col: number): boolean => new Set(sample.map((row) => at(row, col))).size > sample.length / 5;
  if (rows.length < SEARCH.leaf || rows.length * width > SEARCH.mostCells) return;
  if (upTo(width).filter(isFine).length < LEAST_FINE_COLUMNS) return;
  const data = new Float32Array(rows.length * width);
  rows.forEach((row, place) => {
    for (let col = 0; col < width; col++) data[place * width + col] = at(row, col);
  });
  const x = { rows: rows.length, cols: width, data };

  const nearest = new Map<number, Map<number, number>>();
  for (let tree = 0; tree < SEARCH.trees && (tree === 0 || nearest.size > 0); tree++)
    for (const leaf of leavesOf(x, tree))
      for (const place of leaf) {
        // A row whose neighbours show no gap in one leaf will show none among more.
        if (!(tree === 0 ? showsGap(x, place, leaf) : nearest.has(place))) continue;
        const own = nearest.get(place) ?? nearest.set(place, new Map()).get(place)!;
        for (const other of leaf) if (other !== place) own.set(other, squaredDistance(x, place, other));
        if (closeOnes(own).length === 0) nearest.delete(place);
      }
  nearest.forEach((own, place) => closeOnes(own).forEach((other) => grouping.join(rows[place]!, rows[other]!)));
}

/** How many of these rising squared distances lie before a wide gap, if under half a leaf do. */
function countClose(rising: ArrayLike<number>): number {
  let count = Math.min(rising.length, SEARCH.leaf / 2) - 1;
  while (count > 0 && !(APART ** 2 * rising[count - 1]! < rising[count]!)) count--;
  return Math.max(0, count);
}

function showsGap(x: Matrix, place: number, leaf: readonly number[]): boolean {
  const squares = new Float64Array(leaf.length);
  for (let at = 0; at < leaf.length; at++) squares[at] = squaredDistance(x, place, leaf[at]!);
  // The first is the row's own.
  return countClose(squares.sort().subarray(1)) > 0;
}

function closeOnes(squares: ReadonlyMap<number, number>): number[] {
  const rising = [...squares].sort((first, second) => first[1] - second[1]);
  return rising.slice(0, countClose(rising.map(([, square]) => square))).map(([other]) => other);
}

function squaredDistance({ cols, data }: Matrix, first: number, second: number): number {
  let sum = 0;
  for (let col = 0; col < cols; col++) sum += (data[first * cols + col]! - data[second * cols + col]!) ** 2;
  return sum;
}

/** The lower half of the rows along a direction, and the upper half. */
function halve({ cols, data }: Matrix, part: readonly number[], direction: Float64Array): [number[], number[]] {
  const places = new Float64Array(part.length);
  for (let at = 0; at < part.length; at++) {
    let sum = 0;
    for (let col = 0, from = part[at]! * cols; col < cols; col++) sum += direction[col]! * data[from + col]!;
    places[at] = sum;
  }
  const half = part.length >> 1;
  const sorted = places.toSorted();
  const [middle, lower, upper] = [sorted[half]!, [] as number[], [] as number[]];
  for (let at = 0, ties = half - sorted.indexOf(middle); at < part.length; at++)
    (places[at]! < middle || (places[at] === middle && ties-- > 0) ? lower : upper).push(part[at]!);
  return [lower, upper];
}

/** Halves the rows along one random direction after another, until each part is small. */
function leavesOf(x: Matrix, tree: number): number[][] {
  const random = randomStream(deriveKey(createKey(0), tree));
  function split(part: number[]): number[][] {
    if (part.length <= SEARCH.leaf) return [part];
    const direction = new Float64Array(x.cols).map(() => random.normal());
    return halve(x, part, direction).flatMap(split);
  }
  return split(upTo(x.rows));
}
