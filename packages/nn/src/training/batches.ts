import {
  type AnyMatrix,
  deriveKey,
  isSparse,
  type Key,
  type Matrix,
  permutation,
  randomBits,
  rowOf,
  writeSparseRow,
} from "@shiftwise/core";
import type { PreparedRows } from "../data/rows.js";
import { mapValues } from "../records.js";

export interface BatchSource {
  readonly shapes: Readonly<Record<string, readonly number[]>>;
  /** The rows for a step, from 0. The arrays are reused by the next call. */
  at(step: number): Readonly<Record<string, Float32Array>>;
}

/**
 * Batches cut from one shuffled pass over the rows after another. A batch runs on into the next pass, so it is always
 * full and each row is seen equally often. `among` limits them to some of the rows.
 */
export function shuffledBatches(prepared: PreparedRows, size: number, key: Key, among?: Int32Array): BatchSource {
  const rows = among?.length ?? prepared.x.rows;
  let shuffled = { pass: -1, order: new Int32Array(0) as Int32Array };
  return gatheredBatches(prepared, size, (step, slot) => {
    const place = step * size + slot;
    const pass = Math.floor(place / rows);
    if (pass !== shuffled.pass) shuffled = { pass, order: permutation(deriveKey(key, pass), rows) };
    const drawn = shuffled.order[place % rows]!;
    return among ? among[drawn]! : drawn;
  });
}

/** Batches drawn with replacement. */
export function independentBatches(prepared: PreparedRows, size: number, key: Key, among?: Int32Array): BatchSource {
  const rows = among?.length ?? prepared.x.rows;
  return gatheredBatches(prepared, size, (step, slot) => {
    const drawn = Math.floor((randomBits(key, step * size + slot) / 2 ** 32) * rows);
    return among ? among[drawn]! : drawn;
  });
}

/** Batches of the rows that `rowAt` names, slot by slot. Sparse rows become dense here. */
export function gatheredBatches(
  prepared: PreparedRows,
  size: number,
  rowAt: (step: number, slot: number) => number,
): BatchSource {
  const fields = prepared as Readonly<Record<string, AnyMatrix>>;
  const buffers = mapValues(fields, ({ cols }) => new Float32Array(size * cols));
  const dense = Object.entries(fields).flatMap(([name, matrix]) =>
    isSparse(matrix) ? [] : [{ matrix, buffer: buffers[name]! }],
  );
  const sparse = isSparse(prepared.x) ? prepared.x : undefined;
  const rows = new Int32Array(size);
  return {
    shapes: mapValues(fields, ({ cols }) => [size, cols]),
    at(step) {
      for (let slot = 0; slot < size; slot++) rows[slot] = rowAt(step, slot);
      for (const { matrix, buffer } of dense) copyRows(matrix, rows, buffer);
      if (sparse) rows.forEach((row, slot) => writeSparseRow(sparse, row, buffers.x!, slot * sparse.cols));
      return buffers;
    },
  };
}

function copyRows(from: Matrix, rows: Int32Array, to: Float32Array): void {
  const { cols, data } = from;
  // Short rows are copied cell by cell, since a view per row costs more. Of long rows, the first and last cells are
  // touched first, so that the cache misses of all rows overlap.
  const isLong = cols > 64;
  const apart = isLong ? cols - 1 : 1;
  for (let slot = 0; slot < rows.length; slot++)
    for (let col = 0; col < cols; col += apart) to[slot * cols + col] = data[rows[slot]! * cols + col]!;
  if (isLong) rows.forEach((row, slot) => to.set(rowOf(from, row), slot * cols));
}
