import { type Binned, BINS } from "./bins.js";

/**
 * Three numbers per node, root first: a column, a threshold, and the place of the child for larger cells. The other
 * child comes next. A leaf has column −1, and its score in place of the threshold.
 */
export type Tree = readonly number[];

export interface TreeGrower {
  /** The loss's slope and curvature in each row's score, to be filled before each tree. */
  readonly slopes: Float64Array;
  readonly curvatures: Float64Array;
  /** Adds the tree's score for each row to `scores[row * outputs + output]`. */
  readonly grow: (scores: Float64Array, output: number, outputs: number) => Tree;
}

/** `slope` and `curvature` are the sums over the rows up to `bin`. */
type Cut = Record<"col" | "bin" | "slope" | "curvature" | "gain", number>;

const DEPTH = 3;
const LEARNING_RATE = 0.25;
/** Added to a leaf's curvature, which shrinks the leaves that hold few rows. */
const RIDGE = 3;
/** The curvature of four rows at even odds. */
const LEAST_CURVATURE = 1;

export function leafOf(tree: Tree, cells: Float64Array): number {
  let at = 0;
  while (tree[at]! >= 0) at = cells[tree[at]!]! > tree[at + 1]! ? tree[at + 2]! : at + 3;
  return tree[at + 1]!;
}

/** Grows trees on one set of binned columns, by Newton steps (Friedman, 2001; Chen and Guestrin, 2016). */
export function treeGrower(columns: readonly Binned[], rows: number): TreeGrower {
  const cols = columns.length;
  const cells = new Uint8Array(rows * cols);
  columns.forEach(({ bins }, col) => {
    for (let row = 0; row < rows; row++) cells[row * cols + col] = 2 * bins[row]!;
  });
  const order = new Int32Array(rows).map((_, row) => row);
  const [slopes, curvatures] = [new Float64Array(rows), new Float64Array(rows)];
  /** `[cols, BINS, 2]` sums of both, one buffer for each level. */
  const histograms = Array.from({ length: DEPTH }, () => new Float64Array(cols * BINS * 2));

  function tally(start: number, end: number, sums: Float64Array): Float64Array {
    sums.fill(0);
    for (let at = start; at < end; at++) {
      const row = order[at]!;
      const slope = slopes[row]!;
      const curvature = curvatures[row]!;
      for (let cell = row * cols, base = 0; base < sums.length; cell++, base += 2 * BINS) {
        const place = base + cells[cell]!;
        sums[place]! += slope;
        sums[place + 1]! += curvature;
      }
    }
    return sums;
  }

  function bestCut(sums: Float64Array, slope: number, curvature: number): Cut {
    const best = { col: -1, bin: 0, slope: 0, curvature: 0, gain: slope ** 2 / (curvature + RIDGE) + 1e-9 };
    for (let col = 0; col < cols; col++) {
      let lowSlope = 0;
      let low = 0;
      for (let bin = 0, at = col * BINS * 2, end = columns[col]!.edges.length; bin < end; bin++, at += 2) {
        lowSlope += sums[at]!;
        low += sums[at + 1]!;
        if (low < LEAST_CURVATURE || curvature - low < LEAST_CURVATURE) continue;
        const highSlope = slope - lowSlope;
        const gain = (lowSlope * lowSlope) / (low + RIDGE) + (highSlope * highSlope) / (curvature - low + RIDGE);
        if (gain > best.gain) Object.assign(best, { col, bin, slope: lowSlope, curvature: low, gain });
      }
    }
    return best;
  }

  function partition(start: number, end: number, bins: Uint8Array, bin: number): number {
    let middle = start;
    for (let at = start; at < end; at++) {
      const row = order[at]!;
      if (bins[row]! > bin) continue;
      order[at] = order[middle]!;
      order[middle++] = row;
    }
    return middle;
  }

  function grow(scores: Float64Array, output: number, outputs: number): Tree {
    const tree: number[] = [];
    function node(start: number, end: number, depth: number, sums: Float64Array, slope: number, curve: number): void {
      const cut = depth < DEPTH ? bestCut(sums, slope, curve) : undefined;
      if (!cut || cut.col < 0) {
        const score = 0 - (LEARNING_RATE * slope) / (curve + RIDGE);
        for (let at = start; at < end; at++) scores[order[at]! * outputs + output]! += score;
        tree.push(-1, score, 0);
        return;
      }
      const { bins, edges } = columns[cut.col]!;
      const middle = partition(start, end, bins, cut.bin);
      const link = tree.push(cut.col, edges[cut.bin]! + 0, 0) - 1;
      let [low, high] = [sums, sums];
      if (depth + 1 < DEPTH) {
        // Only the smaller child is tallied. The larger is what remains of the parent.
        const spare = histograms[depth + 1]!;
        if (middle - start < end - middle) low = tally(start, middle, spare);
        else high = tally(middle, end, spare);
        for (let at = 0; at < sums.length; at++) sums[at]! -= spare[at]!;
      }
      node(start, middle, depth + 1, low, cut.slope, cut.curvature);
      tree[link] = tree.length;
      node(middle, end, depth + 1, high, slope - cut.slope, curve - cut.curvature);
    }
    for (let row = 0; row < rows; row++) order[row] = row;
    const sums = tally(0, rows, histograms[0]!);
    let [slope, curvature] = [0, 0];
    for (let at = 0; at < 2 * BINS; at += 2) {
      slope += sums[at]!;
      curvature += sums[at + 1]!;
    }
    node(0, rows, 0, sums, slope, curvature);
    return tree;
  }

  return { slopes, curvatures, grow };
}
