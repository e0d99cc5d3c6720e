import { InputError } from "@shiftwise/core";

/** What the trees compare with thresholds: a column's value, or a number that stands for its category. */
export type Cell = {
  readonly column: number;
  /** Stands in for NaN, and for a category that `table` lacks. */
  readonly blank: number;
  /** By category. */
  readonly table?: readonly number[];
};

/** Fitted trees, as plain data. */
export interface Forest {
  readonly cols: number;
  readonly members: number;
  /** Scores for each member: 1, or the number of classes if there are more than two. */
  readonly outputs: number;
  readonly cells: readonly Cell[];
  /** `[members, outputs]`: the scores before any tree. The trees add to them in turn. */
  readonly base: readonly number[];
  /** Each node's cell, or −1 for a leaf. The nodes are listed tree by tree, and within a tree level by level. */
  readonly splits: Int32Array;
  /** A leaf's score, or else the threshold above which a row takes the second child. */
  readonly values: Float32Array;
}

export type Nodes = Pick<Forest, "splits" | "values">;

/** What the order of the nodes implies. */
export interface Links {
  /** For each tree. */
  readonly roots: readonly number[];
  readonly depths: readonly number[];
  /** Each node's first child, which the second follows. A leaf has itself. */
  readonly children: Int32Array;
}

export const MOST_DEPTH = 64;

export function linksOf({ splits }: Nodes): Links {
  const [roots, depths, children] = [[] as number[], [] as number[], new Int32Array(splits.length)];
  let [free, levelEnd] = [0, 0];
  for (let node = 0; node < splits.length; node++) {
    if (node === free) {
      roots.push(node);
      depths.push(-1);
      free++;
    }
    if (node === levelEnd) {
      depths[depths.length - 1]!++;
      levelEnd = free;
    }
    children[node] = splits[node]! < 0 ? node : (free += 2) - 2;
  }
  if (free > splits.length || depths.some((depth) => depth > MOST_DEPTH)) throw damaged();
  return { roots, depths, children };
}

const damaged = (): InputError =>
  new InputError("DAMAGED_FILE", "The trees are not whole. Pass a fitted forest unchanged, or fit again.");

/** Refuses a forest that could send a walk astray or give a score that is no number. */
export function checkForest({ cols, members, outputs, cells, base, splits, values }: Forest): void {
  const isCell = ({ column, blank, table = [] }: Cell): boolean =>
    Number.isInteger(column) && column >= 0 && column < cols && [blank, ...table].every(Number.isFinite);
  const isWhole =
    [members, outputs].every((count) => Number.isInteger(count) && count > 0) &&
    base.length === members * outputs &&
    base.every(Number.isFinite) &&
    cells.every(isCell) &&
    splits.length === values.length &&
    splits.every((cell) => Number.isInteger(cell) && cell < cells.length) &&
    values.every(Number.isFinite);
  if (!isWhole) throw damaged();
}

export const cellValue = ({ blank, table }: Cell, value: number): number =>
  table ? (table[value] ?? blank) : value === value ? value : blank;
