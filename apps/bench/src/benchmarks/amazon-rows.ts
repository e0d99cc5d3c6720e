import { deriveKey, type Key, permutation, randomBits, type SparseMatrix, takeAnyRows } from "@shiftwise/core";
import type { SparseRows } from "@shiftwise/datasets";

export type Categories = Readonly<Record<string, Record<"train" | "test", SparseRows>>>;

export interface Pair {
  readonly name: string;
  readonly source: SparseRows;
  readonly target: { readonly x: SparseMatrix };
  readonly scored: SparseRows;
}

/** Each ordered pair of categories. The target's training file gives the unlabelled rows. */
export function allPairs(categories: Categories): Pair[] {
  const entries = Object.entries(categories);
  return entries.flatMap(([from, { train: source }]) =>
    entries
      .filter(([to]) => to !== from)
      .map(([to, { train, test }]) => ({ name: `${from} to ${to}`, source, target: { x: train.x }, scored: test })),
  );
}

/**
 * Stand-ins on which to choose settings, each from one training file. Its halves play source and target. A third of
 * the words is deleted from one half and another third from the other, so that each has words of its own.
 */
export function standInPairs(categories: Categories, key: Key): Pair[] {
  return Object.entries(categories).map(([name, { train }]) => {
    const order = permutation(deriveKey(key, name, "rows"), train.x.rows);
    const wordKey = deriveKey(key, name, "words");
    const [source, target] = [0, 1].map((side) => {
      const rows = order.filter((_, rank) => rank % 2 === side);
      const x = takeAnyRows(train.x, rows);
      const values = x.values.map((count, at) => (randomBits(wordKey, x.columns[at]!) % 3 === side ? 0 : count));
      return { x: { ...x, values }, y: Float64Array.from(rows, (row) => train.y[row]!) };
    }) as [SparseRows, SparseRows];
    return { name, source, target: { x: target.x }, scored: target };
  });
}

/** log(1 + count), with each row scaled to length 1. Zeros stay zeros, and nothing is fitted. */
export function weighWords(x: SparseMatrix): SparseMatrix {
  const values = Float32Array.from(x.values, Math.log1p);
  for (let row = 0; row < x.rows; row++) {
    const cells = values.subarray(x.starts[row], x.starts[row + 1]);
    const norm = Math.hypot(...cells) || 1;
    cells.forEach((value, at) => (cells[at] = value / norm));
  }
  return { ...x, values };
}
