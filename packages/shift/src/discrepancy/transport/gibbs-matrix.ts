// The entries of Gibbs kernels, which stay in WebAssembly's memory while a plan is sought. The limit of 4 million pairs makes
// that 32 MB, or a few times as much for a matrix of very few rows or columns, whose memory is then not kept.
import type { Matrix } from "@shiftwise/core";
import { EXP_CELLS, writeExpConstants } from "@shiftwise/core/wasm";
import { BAND, gibbsWorkspace } from "../../simd/gibbs.js";

export type Side = "rows" | "cols";

/** Its arrays are views that serve until the next call on any of the matrices. */
export interface GibbsMatrix {
  /** Sets the entries to exp(scale − cost / ε − top), with the other side's scales. It gives the tops: each line's largest. */
  fill(side: Side, scales: Float64Array, epsilon: number): Float64Array;
  /** For each line of `side`, its product with `factors`. */
  sums(side: Side, factors: Float64Array): Float64Array;
  /** A copy, with each entry times the factors of its row and its column. */
  scaled(byRow: Float64Array, byCol: Float64Array): Float64Array;
  /** ⟨`scaled`, costs⟩, without the copy. */
  cost(byRow: Float64Array, byCol: Float64Array): number;
}

const EPSILON_AT = EXP_CELLS;
const roundUp = (size: number, step: number): number => step * Math.ceil(size / step);

/** A matrix for each of the costs, with 0 for entries below exp(`dropped`). They serve until the next ones are made. */
export function gibbsMatrices(all: readonly Matrix[], dropped: number): GibbsMatrix[] {
  const longest = all.reduce((most, { rows, cols }) => Math.max(most, rows, cols), 0);
  const givenAt = EPSILON_AT + 8;
  const foundAt = givenAt + roundUp(longest, BAND);
  let end = foundAt + roundUp(longest, BAND);
  const starts = all.map(({ rows, cols }) => {
    const start = end;
    end += roundUp(rows, BAND) * roundUp(cols, 2);
    return start;
  });
  const { kernels, cells } = gibbsWorkspace(end);
  writeExpConstants(cells, dropped);

  /** Puts in the vector that the kernels read, padded with zeros, and readies the one that they write. */
  function prepare(given: Float64Array, found: Float64Array, initial: number): Float64Array {
    cells.set(given, givenAt);
    for (let at = given.length; at % BAND !== 0; at++) cells[givenAt + at] = 0;
    for (let at = 0; at < found.length; at++) found[at] = initial;
    // The padding column's exponents are −∞, and this top keeps them so.
    if (found.length % 2 === 1) cells[foundAt + found.length] = 0;
    return found;
  }

  return all.map(({ rows, cols, data }, index): GibbsMatrix => {
    const [start, width] = [starts[index]!, roundUp(cols, 2)];
    const [given, found, rowBytes] = [8 * givenAt, 8 * foundAt, 8 * width];
    const views = { rows: cells.subarray(foundAt, foundAt + rows), cols: cells.subarray(foundAt, foundAt + cols) };
    cells.fill(0, start + rows * width, start + roundUp(rows, BAND) * width);
    return {
      fill(side, scales, epsilon) {
        const tops = prepare(scales, views[side], -Infinity);
        cells[EPSILON_AT] = epsilon;
        cells.set(data, start);
        // Rows of odd length move apart, the last first, for a column of infinite costs.
        for (let row = rows - 1; row >= 0 && width > cols; row--) {
          cells.copyWithin(start + row * width, start + row * cols, start + (row + 1) * cols);
          cells[start + row * width + cols] = Infinity;
        }
        for (let row = 0, at = 8 * start; row < rows; row++, at += rowBytes) {
          if (side === "cols") kernels.colExponents(at, at + rowBytes, given + 8 * row, found, 8 * EPSILON_AT);
          else {
            kernels.rowExponents(at, at + rowBytes, given, found + 8 * row, 8 * EPSILON_AT);
            kernels.rowEntries(at, at + rowBytes, found + 8 * row);
          }
        }
        for (let row = 0, at = 8 * start; row < rows && side === "cols"; row++, at += rowBytes)
          kernels.colEntries(at, at + rowBytes, found);
        return tops;
      },
      sums(side, factors) {
        const sums = prepare(factors, views[side], 0);
        for (let row = 0, at = 8 * start; row < rows; row += BAND, at += BAND * rowBytes) {
          if (side === "rows") kernels.rowSums(at, at + rowBytes, rowBytes, given, found + 8 * row);
          else kernels.colSums(at, at + rowBytes, rowBytes, given + 8 * row, found);
        }
        return sums;
      },
      scaled: (byRow, byCol) => scaledCopy(cells.subarray(start), width, byRow, byCol),
      cost(byRow, byCol) {
        let total = 0;
        for (let row = 0; row < rows; row++) {
          const factor = byRow[row]!;
          for (let col = 0, from = start + row * width, at = row * cols; col < cols; col++)
            total += cells[from++]! * (factor * byCol[col]!) * data[at++]!;
        }
        return total;
      },
    };
  });
}

function scaledCopy(entries: Float64Array, width: number, byRow: Float64Array, byCol: Float64Array): Float64Array {
  const copy = new Float64Array(byRow.length * byCol.length);
  for (let row = 0, to = 0; row < byRow.length; row++) {
    const factor = byRow[row]!;
    for (let col = 0, from = row * width; col < byCol.length; col++)
      copy[to++] = entries[from++]! * (factor * byCol[col]!);
  }
  return copy;
}
