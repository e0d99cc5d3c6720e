import { type Key, type Matrix, randomStream, rowOf, takeRows } from "@shiftwise/core";
import { eachLine } from "@shiftwise/core/wasm";

const ROUNDS = 6;

/** The squared Euclidean distance between row `i` of `a` and row `j` of `b`, which have the same columns. It stops at `most`. */
export function squaredDistance(a: Matrix, i: number, b: Matrix, j: number, most = Infinity): number {
  const { cols, data: first } = a;
  const second = b.data;
  let total = 0;
  for (let left = i * cols, right = j * cols, end = left + cols; left < end && total < most; left++, right++) {
    const gap = first[left]! - second[right]!;
    total += gap * gap;
  }
  return Math.min(total, most);
}

/** The index of the centre that lies nearest to one row. */
export function nearestCentre(centres: Matrix, x: Matrix, row: number): number {
  const { cols, data: point } = x;
  const { rows: count, data } = centres;
  let nearest = 0;
  let least = Infinity;
  // Two independent sums at a time, which the processor can overlap. With an odd count, the last centre is taken twice.
  for (let centre = 0; centre < count; centre += 2) {
    const apart = centre + 1 < count ? cols : 0;
    let first = 0;
    let second = 0;
    for (let from = row * cols, to = centre * cols, end = from + cols; from < end; from++, to++) {
      const gap = point[from]! - data[to]!;
      const nextGap = point[from]! - data[to + apart]!;
      first += gap * gap;
      second += nextGap * nextGap;
    }
    if (first < least || second < least) {
      nearest = second < first ? centre + 1 : centre;
      least = Math.min(first, second);
    }
  }
  return nearest;
}

/** A centre is the mean of at least this many different rows, so that a saved model reveals no training row. */
export const LEAST_ROWS_PER_CENTRE = 10;

/** The centres of at most `count` k-means clusters, `[centres, cols]`. With too few rows for any, the mean of all. */
export function findCentres(all: Matrix<Float64Array>, count: number, key: Key): Matrix<Float64Array> {
  const firsts = new Map(Array.from({ length: all.rows }, (_, row) => [rowOf(all, row).join(), row]));
  const x = takeRows(all, [...firsts.values()]);
  let centres = spreadOut(x, Math.min(count, Math.ceil(x.rows / LEAST_ROWS_PER_CENTRE)), key);
  for (let round = 1; ; round++) {
    const sizes = moveToMeans(centres, x);
    if (round < ROUNDS) continue;
    // The smallest clusters go first, since their rows may fill up the others.
    const small = [...sizes.keys()]
      .filter((at) => sizes[at]! < LEAST_ROWS_PER_CENTRE)
      .sort((a, b) => sizes[a]! - sizes[b]!);
    if (small.length === 0 || centres.rows === 1) return centres;
    const dropped = small.slice(0, Math.ceil(small.length / 3));
    centres = takeRows(
      centres,
      [...sizes.keys()].filter((at) => !dropped.includes(at)),
    );
  }
}

/** One round of k-means. It returns how many rows each centre is now the mean of. */
function moveToMeans(centres: Matrix<Float64Array>, x: Matrix<Float64Array>): Int32Array {
  const [owners, least] = [new Int32Array(x.rows), new Float64Array(x.rows).fill(Infinity)];
  eachLine(centres, x, {}, (squares, centre, from) => {
    for (let at = 0, row = from; at < squares.length; at++, row++) {
      if (!(squares[at]! < least[row]!)) continue;
      least[row] = squares[at]!;
      owners[row] = centre;
    }
  });
  const sizes = new Int32Array(centres.rows);
  // Running means: a centre's first row replaces it, and one that has no row stays where it is.
  const [{ cols, data }, means] = [x, centres.data];
  for (let row = 0; row < x.rows; row++) {
    const size = ++sizes[owners[row]!]!;
    for (let from = row * cols, to = owners[row]! * cols, end = to + cols; to < end; from++, to++)
      means[to]! += (data[from]! - means[to]!) / size;
  }
  return sizes;
}

/** k-means++ (Arthur and Vassilvitskii, 2007): draws rows far from those so far, so a small cluster gets a centre. */
function spreadOut(x: Matrix<Float64Array>, count: number, key: Key): Matrix<Float64Array> {
  const random = randomStream(key);
  const centres = { rows: count, cols: x.cols, data: new Float64Array(count * x.cols) };
  const gaps = new Float64Array(x.rows).fill(Infinity);
  let chosen = random.integer(x.rows);
  for (let centre = 0; centre < count; centre++) {
    centres.data.set(rowOf(x, chosen), centre * x.cols);
    let total = 0;
    for (let row = 0; row < x.rows; row++) total += gaps[row] = squaredDistance(x, row, x, chosen, gaps[row]);
    let remaining = random.uniform() * total;
    for (chosen = 0; chosen < x.rows - 1 && remaining > gaps[chosen]!; chosen++) remaining -= gaps[chosen]!;
  }
  return centres;
}
