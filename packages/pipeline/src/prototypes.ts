import { type Key, type Matrix, permutation, rowOf, takeRows } from "@shiftwise/core";

const MAX_PROTOTYPES = 64;
const ROWS_PER_PROTOTYPE = 8;
const MAX_ROWS = 2048;
const ROUNDS = 6;

/** The centres of k-means clusters: a summary of where the rows lie that is small enough to save with the model. */
export function findPrototypes(x: Matrix<Float32Array>, columns: readonly number[], key: Key): Matrix<Float32Array> {
  const sample = takeRows(x, permutation(key, x.rows).subarray(0, MAX_ROWS));
  const count = Math.min(MAX_PROTOTYPES, Math.ceil(sample.rows / ROWS_PER_PROTOTYPE));
  const prototypes = { rows: count, cols: x.cols, data: sample.data.slice(0, count * x.cols) };
  for (let round = 0; round < ROUNDS; round++) {
    const { indices } = nearestPrototypes(prototypes, sample, columns);
    const sizes = new Int32Array(count);
    indices.forEach((nearest, row) => {
      const centre = rowOf(prototypes, nearest);
      const size = ++sizes[nearest]!;
      rowOf(sample, row).forEach((value, col) => (centre[col]! += (value - centre[col]!) / size));
    });
  }
  return prototypes;
}

/** For each row, its nearest prototype and the Euclidean distance to it, over the given columns. */
export function nearestPrototypes(
  prototypes: Matrix,
  x: Matrix,
  columns: readonly number[],
): { indices: Int32Array; distances: Float64Array } {
  const indices = new Int32Array(x.rows);
  const distances = new Float64Array(x.rows);
  for (let row = 0; row < x.rows; row++) {
    let least = Infinity;
    for (let prototype = 0; prototype < prototypes.rows; prototype++) {
      let squared = 0;
      for (const col of columns)
        squared += (x.data[row * x.cols + col]! - prototypes.data[prototype * x.cols + col]!) ** 2;
      if (squared < least) [least, indices[row]] = [squared, prototype];
    }
    distances[row] = Math.sqrt(least);
  }
  return { indices, distances };
}
