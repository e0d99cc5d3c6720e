// Rows that lie far closer to each other than to any other.
import { createKey, deriveKey, type Matrix, randomStream, takeRows } from "@shiftwise/core";
import { columnOf, upTo } from "@shiftwise/core/statistics";
import { eachLine } from "@shiftwise/core/wasm";
import type { Grouping } from "./grouping.js";

/** Near-copies lie this many times closer to each other than to the next row. */
const APART = 4;
/** In fewer finely measured columns, rows lie that close by chance. */
const LEAST_FINE_COLUMNS = 3;
const SEARCH = { trees: 3, leaf: 32, mostCells: 20_000_000, sampledRows: 200 };

/** What a copy repeats: some columns of `x`, and any standardised labels. */
export interface Cells {
  readonly x: Matrix<Float32Array>;
  readonly columns: readonly number[];
  readonly labels?: Float32Array;
}

function rowsOf({ x, columns, labels }: Cells, rows: readonly number[]): Matrix<Float32Array> {
  const cols = columns.length + Number(labels !== undefined);
  const data = new Float32Array(rows.length * cols);
  let to = 0;
  for (const row of rows) {
    for (let at = 0; at < columns.length; at++) data[to++] = x.data[row * x.cols + columns[at]!]!;
    if (labels) data[to++] = labels[row]!;
  }
  return { rows: rows.length, cols, data };
}

/** Neighbours are sought within the leaves of random projection trees, which takes time in step with the rows. */
export function joinNearCopies(cells: Cells, rows: readonly number[], grouping: Grouping): void {
  const width = cells.columns.length + Number(cells.labels !== undefined);
  if (rows.length < SEARCH.leaf || rows.length * width > SEARCH.mostCells) return;
  const stride = Math.ceil(rows.length / SEARCH.sampledRows);
  const sample = rowsOf(
    cells,
    rows.filter((_, place) => place % stride === 0),
  );
  const isFine = (col: number): boolean => new Set(columnOf(sample, col)).size > sample.rows / 5;
  if (upTo(width).filter(isFine).length < LEAST_FINE_COLUMNS) return;
  const x = rowsOf(cells, rows);

  const nearest = new Map<number, Map<number, number>>();
  for (let tree = 0; tree < SEARCH.trees && (tree === 0 || nearest.size > 0); tree++)
    for (const leaf of leavesOf(x, tree)) {
      // A row whose neighbours show no gap in one leaf will show none among more.
      const asking = tree === 0 ? leaf : leaf.filter((place) => nearest.has(place));
      if (asking.length === 0) continue;
      const squares = asking.map(() => new Float64Array(leaf.length));
      eachLine(takeRows(x, asking), takeRows(x, leaf), {}, (line, at, from) => squares[at]!.set(line, from));
      asking.forEach((place, at) => {
        // The least is the row's own.
        if (tree === 0 && countClose(squares[at]!.toSorted().subarray(1)) === 0) return;
        const own = nearest.get(place) ?? nearest.set(place, new Map()).get(place)!;
        leaf.forEach((other, col) => other !== place && own.set(other, squares[at]![col]!));
        if (closeOnes(own).length === 0) nearest.delete(place);
      });
    }
  nearest.forEach((own, place) => closeOnes(own).forEach((other) => grouping.join(rows[place]!, rows[other]!)));
}

/** How many of these rising squared distances lie before a wide gap, if under half a leaf do. */
function countClose(rising: ArrayLike<number>): number {
  let count = Math.min(rising.length, SEARCH.leaf / 2) - 1;
  while (count > 0 && !(APART ** 2 * rising[count - 1]! < rising[count]!)) count--;
  return Math.max(0, count);
}

function closeOnes(squares: ReadonlyMap<number, number>): number[] {
  const rising = [...squares].sort((first, second) => first[1] - second[1]);
  return rising.slice(0, countClose(rising.map(([, square]) => square))).map(([other]) => other);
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
