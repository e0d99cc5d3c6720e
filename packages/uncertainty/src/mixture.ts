import { counted, InputError, type Matrix, type MatrixLike, toMatrix } from "@shiftwise/core";

/** A regression's prediction. Both matrices are `[draws, rows]`; a row is an equal mixture of its draws' Gaussians. */
export interface GaussianMixture {
  readonly means: MatrixLike;
  /** Standard deviations. A 0 is a draw without noise. */
  readonly sds: MatrixLike;
}

export interface CheckedMixture {
  readonly means: Matrix;
  readonly sds: Matrix;
}

/** The Gaussians of one row: a value per draw. */
export interface Components {
  readonly means: Float64Array;
  readonly sds: Float64Array;
}

export function checkMixture(mixture: GaussianMixture): CheckedMixture {
  const means = toMatrix(mixture?.means, "means");
  const sds = toMatrix(mixture.sds, "sds");
  if (means.rows === 0) throw new InputError("NO_DRAWS", "means is empty. Give [draws, rows] with at least one draw.");
  if (means.rows !== sds.rows || means.cols !== sds.cols)
    throw new InputError(
      "SHAPE_MISMATCH",
      `means is ${means.rows} × ${means.cols} but sds is ${sds.rows} × ${sds.cols}. Give both as [draws, rows].`,
    );
  let negative = 0;
  while (negative < sds.data.length && sds.data[negative]! >= 0) negative++;
  if (negative < sds.data.length)
    throw new InputError(
      "BAD_SD",
      `sds has ${sds.data[negative]} at [${Math.floor(negative / sds.cols)}][${negative % sds.cols}]. ` +
        "Give standard deviations, which are 0 or more, not their logarithms.",
    );
  return { means, sds };
}

/** A checked copy of the mixture's labels. */
export function toLabels(y: ArrayLike<number>, { means: { cols: rows } }: CheckedMixture): Float64Array {
  const labels = toMatrix(y, "y");
  if (labels.rows !== rows || labels.data.length !== rows)
    throw new InputError(
      "SHAPE_MISMATCH",
      `y is ${labels.rows} × ${labels.cols} but means, which is [draws, rows], has ${counted(rows, "row")}. Give one label per row.`,
    );
  return Float64Array.from(labels.data);
}

/** One finite number per row. `measure` may overwrite its components; `name` is what an error calls the result. */
export function measureRows(
  { means, sds }: CheckedMixture,
  name: string,
  measure: (components: Components, row: number) => number,
): Float64Array {
  const { rows: draws, cols: rows } = means;
  const components = { means: new Float64Array(draws), sds: new Float64Array(draws) };
  const results = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let draw = 0; draw < draws; draw++) {
      components.means[draw] = means.data[draw * rows + row]!;
      components.sds[draw] = sds.data[draw * rows + row]!;
    }
    results[row] = measure(components, row);
  }
  return finiteRows(results, name);
}

/** Refuses a result that has overflowed. `name` is what the error calls it. */
export function finiteRows(results: Float64Array, name: string): Float64Array {
  for (let row = 0; row < results.length; row++)
    if (!Number.isFinite(results[row]))
      throw new InputError(
        "OVERFLOW",
        `The ${name} of row [${row}] is beyond the range of float64. Check that row's values, or rescale the label.`,
      );
  return results;
}

/** Summed as distances from the first value, so that a large common offset costs no precision. */
export function meanOf(values: Float64Array): number {
  const origin = values[0]!;
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at]! - origin;
  return origin + total / values.length;
}

/** The mean of `((value - centre) / unit)²`. */
export function meanSquare(values: Float64Array, centre: number, unit = 1): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) {
    const gap = (values[at]! - centre) / unit;
    total += gap * gap;
  }
  return total / values.length;
}
