import type { Matrix } from "./matrix.js";

type Values = ArrayLike<number>;

export function mean(values: Values, weights?: Values): number {
  let [sum, total] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    sum += (weights?.[at] ?? 1) * values[at]!;
    total += weights?.[at] ?? 1;
  }
  return sum / total;
}

export const rootMeanSquare = (values: Float64Array, weights?: Values): number =>
  Math.sqrt(
    mean(
      values.map((value) => value ** 2),
      weights,
    ),
  );

export interface Moments {
  readonly mean: number;
  readonly sd: number;
  readonly skew: number;
  /** Less a normal's 3. */
  readonly kurtosis: number;
}

export function moments(values: Float64Array): Moments {
  const centre = mean(values);
  const { length } = values;
  let squares = 0;
  let cubes = 0;
  let fourths = 0;
  for (let at = 0; at < length; at++) {
    const gap = values[at]! - centre;
    squares += gap * gap;
    cubes += gap * gap * gap;
    fourths += gap * gap * (gap * gap);
  }
  const sd = Math.sqrt(squares / length);
  return { mean: centre, sd, skew: cubes / length / sd ** 3 || 0, kurtosis: fourths / length / sd ** 4 - 3 || 0 };
}

/** The value that lies this share of the way through rising values. */
export const atShare = (sorted: Values, share: number): number => sorted[Math.round(share * (sorted.length - 1))]!;

export function joined(parts: readonly Values[]): Float64Array {
  const all = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((start, part) => (all.set(part, start), start + part.length), 0);
  return all;
}

export function columnOf({ rows, cols, data }: Matrix, col: number): Float64Array {
  const values = new Float64Array(rows);
  for (let row = 0; row < rows; row++) values[row] = data[row * cols + col]!;
  return values;
}

export function upTo(count: number): number[] {
  const all: number[] = [];
  for (let at = 0; at + 1 <= count; at++) all.push(at);
  return all;
}

/** The rows of each id, in the order in which the ids first come. Those with NaN form a group too. */
export function groupRows(ids: Float64Array): number[][] {
  const groups = new Map<number, number[]>();
  ids.forEach((id, row) => (groups.get(id) ?? groups.set(id, []).get(id)!).push(row));
  return [...groups.values()];
}

/** The rows of each matrix in turn, as float32. */
export function stackRows(parts: readonly Matrix[]): Matrix<Float32Array> {
  const data = new Float32Array(parts.reduce((sum, part) => sum + part.data.length, 0));
  parts.reduce((start, part) => (data.set(part.data, start), start + part.data.length), 0);
  return { rows: data.length / parts[0]!.cols, cols: parts[0]!.cols, data };
}
