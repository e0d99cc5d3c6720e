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
import { upTo } from "@shiftwise/core/statistics";
import type { PreparedRows } from "../data/rows.js";
import type { Strata } from "../data/stream.js";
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
  let first = -rows;
  let order: Int32Array;
  return gatheredBatches(prepared, size, (step, slot) => {
    const place = step * size + slot;
    if (place < first || place >= first + rows) {
      first = place - (place % rows);
      order = permutation(deriveKey(key, first / rows), rows);
    }
    const drawn = order[place - first]!;
    return among ? among[drawn]! : drawn;
  });
}

/** Those of `rows` in each group that has two or more. One row says nothing of a group's mean. */
function groupsAmong(prepared: PreparedRows, rows: Int32Array, { column, values }: Strata): Int32Array[] {
  const fields = prepared as Readonly<Record<string, Matrix | undefined>>;
  const [cells, missing] = [fields[`values/${column}`], fields[`missing/${column}`]];
  return values
    .map((value) => rows.filter((row) => missing?.data[row] === 0 && cells!.data[row] === Math.fround(value)))
    .filter(({ length }) => length > 1);
}

/** Batches drawn with replacement, and from each group of `strata` in turn. */
export function independentBatches(
  prepared: PreparedRows,
  size: number,
  key: Key,
  among: Int32Array = Int32Array.from(upTo(prepared.x.rows)),
  strata?: Strata,
): BatchSource {
  const groups = strata ? groupsAmong(prepared, among, strata) : [];
  return gatheredBatches(prepared, size, (step, slot) => {
    const place = step * size + slot;
    const rows = groups.length > 0 ? groups[place % groups.length]! : among;
    return rows[Math.floor((randomBits(key, place) / 2 ** 32) * rows.length)]!;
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
      for (const { matrix, buffer } of dense) (matrix.cols > 64 ? copyLongRows : copyShortRows)(matrix, rows, buffer);
      if (sparse) rows.forEach((row, slot) => writeSparseRow(sparse, row, buffers.x!, slot * sparse.cols));
      return buffers;
    },
  };
}

/** Cell by cell, since a view per row costs more. Four cells a turn share the engine's checks on the arrays. */
function copyShortRows({ cols, data }: Matrix, rows: Int32Array, to: Float32Array): void {
  for (let slot = 0, at = 0; slot < rows.length; slot++) {
    let from = rows[slot]! * cols;
    const end = from + cols;
    for (; from + 4 <= end; from += 4, at += 4) {
      to[at] = data[from]!;
      to[at + 1] = data[from + 1]!;
      to[at + 2] = data[from + 2]!;
      to[at + 3] = data[from + 3]!;
    }
    while (from < end) to[at++] = data[from++]!;
  }
}

function copyLongRows(from: Matrix, rows: Int32Array, to: Float32Array): void {
  const { cols, data } = from;
  // The first and last cells are read ahead, so that the cache misses of all rows overlap.
  for (let slot = 0; slot < rows.length; slot++)
    to[0] = data[rows[slot]! * cols]! + data[(rows[slot]! + 1) * cols - 1]!;
  rows.forEach((row, slot) => to.set(rowOf(from, row), slot * cols));
}
