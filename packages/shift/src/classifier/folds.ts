import { type Key, type Matrix, mixBits, randomBits } from "@shiftwise/core";

/** A row with more copies than this is a value of discrete columns, which every fold must see to learn its rate. */
const MOST_COPIES = 10;

function hashRows({ rows, cols, data }: Matrix, salt: number): Uint32Array {
  const cell = new Float64Array(1);
  const words = new Int32Array(cell.buffer);
  const hashes = new Uint32Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let hash = salt | 0;
    for (let col = 0; col < cols; col++) {
      cell[0] = data[at++]! + 0; // Adding zero turns −0 into 0.
      hash = Math.imul(hash ^ words[0]!, 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[1]!, 0x85ebca6b);
      hash ^= hash >>> 13;
    }
    hashes[row] = mixBits(hash);
  }
  return hashes;
}

/**
 * A fold for each row of each part. Identical rows share a fold, so that no held-out row has a duplicate in training.
 * Only rows with many copies are spread over the folds.
 */
export function assignFolds(parts: readonly Matrix[], folds: number, key: Key): Int32Array[] {
  const hashes = parts.map((part) => hashRows(part, randomBits(key, 0)));
  const copies = new Map<number, number>();
  for (const part of hashes) for (const hash of part) copies.set(hash | 0, (copies.get(hash | 0) ?? 0) + 1);
  const groups = hashes.map((part) =>
    Int32Array.from(part).map((hash, row) => (copies.get(hash)! > MOST_COPIES ? mixBits(hash ^ mixBits(row)) : hash)),
  );
  // Groups are dealt out in the order of their hashes, which keeps the folds of equal size.
  const distinct = new Set<number>();
  for (const part of groups) for (const group of part) distinct.add(group);
  const foldOf = new Map<number, number>();
  Int32Array.from(distinct)
    .sort()
    .forEach((group, rank) => foldOf.set(group, rank % folds));
  return groups.map((part) => part.map((group) => foldOf.get(group)!));
}
