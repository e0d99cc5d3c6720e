import type { Matrix } from "@shiftwise/core";
import { cellValue, checkForest, type Forest, linksOf } from "./forest.js";

/** Rows that go through each tree together, while its nodes are in the cache. A multiple of 4. */
const BLOCK = 128;

/** From rows that have been checked to `[members, rows, outputs]` scores. */
export function scorerOf(forest: Forest): (x: Matrix) => Float64Array {
  checkForest(forest);
  const { members, outputs, cells, base, splits, values } = forest;
  const { roots, depths, children } = linksOf(forest);
  // A leaf keeps its rows, so all walks take the same number of steps, and no branch is mispredicted.
  const places = splits.map((cell) => BLOCK * Math.max(0, cell));
  const thresholds = values.map((value, node) => (splits[node]! < 0 ? Infinity : value));
  const block = new Float32Array(BLOCK * Math.max(1, cells.length));
  const sums = new Float64Array(BLOCK * base.length);

  /** Four rows at a time, since each step waits for the one before. */
  function addTree(root: number, depth: number, rows: number, into: number): void {
    for (let row = 0; row < rows; row += 4) {
      let [a, b, c, d] = [root, root, root, root];
      for (let step = 0; step < depth; step++) {
        a = children[a]! + +(block[places[a]! + row]! > thresholds[a]!);
        b = children[b]! + +(block[places[b]! + row + 1]! > thresholds[b]!);
        c = children[c]! + +(block[places[c]! + row + 2]! > thresholds[c]!);
        d = children[d]! + +(block[places[d]! + row + 3]! > thresholds[d]!);
      }
      sums[into + row]! += values[a]!;
      sums[into + row + 1]! += values[b]!;
      sums[into + row + 2]! += values[c]!;
      sums[into + row + 3]! += values[d]!;
    }
  }

  return ({ rows, cols, data }) => {
    const scores = new Float64Array(members * rows * outputs);
    for (let start = 0; start < rows; start += BLOCK) {
      const count = Math.min(BLOCK, rows - start);
      cells.forEach((cell, at) => {
        for (let row = 0; row < count; row++)
          block[at * BLOCK + row] = cellValue(cell, data[(start + row) * cols + cell.column]!);
      });
      base.forEach((score, at) => sums.fill(score, at * BLOCK, (at + 1) * BLOCK));
      roots.forEach((root, tree) => addTree(root, depths[tree]!, count, (tree % base.length) * BLOCK));
      base.forEach((_, at) => {
        const first = (Math.floor(at / outputs) * rows + start) * outputs + (at % outputs);
        for (let row = 0; row < count; row++) scores[first + row * outputs] = sums[at * BLOCK + row]!;
      });
    }
    return scores;
  };
}
