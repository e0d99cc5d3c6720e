import { checkOption, counted, deriveKey, type HostTensor, InputError, type Key, type Matrix } from "@shiftwise/core";
import { type MatrixLike, permutation, sizeOf, takeRows, toMatrix } from "@shiftwise/core";
import { eachLine } from "@shiftwise/core/wasm";
import { findCentres } from "./centres.js";
import { checkEach, checkKey, checkNotEmpty, toVector } from "./vectors.js";
import { spreadFactor, whiten } from "./whitening.js";

const SAMPLED_ROWS_PER_CENTRE = 32;
const FEWEST_SAMPLED_ROWS = 2048;

export interface DistanceOptions {
  readonly key: Key;
  /** The most k-means centres to keep. Each is the mean of 10 or more different rows, if there are so many. @default 64 */
  readonly centres?: number;
  /** The indices of the columns that count. With an empty list every distance is 0. @default all */
  readonly columns?: ArrayLike<number>;
  /**
   * `euclidean` is in the columns' own units. `mahalanobis` is in units of the rows' spread about their centres, so a
   * small step in a direction that the data never takes is far (Lee et al., 2018). It suits a network's hidden features,
   * and costs `cols²` in state and in time per row.
   * @default "euclidean"
   */
  readonly metric?: "euclidean" | "mahalanobis";
}

export interface Distance {
  /** From each row to its nearest centre. It grows without bound away from the data. */
  distance(rows: MatrixLike): Float64Array;
  /** What `restoreDistance` needs, in the form that safetensors holds. */
  readonly state: Record<string, HostTensor>;
}

/** Sums up where the training rows lie. A network can be sure of itself far from its data, but a distance cannot. */
export function fitDistance(rows: MatrixLike, options: DistanceOptions): Distance {
  const key = checkKey(options?.key);
  const { centres: most = 64, metric = "euclidean" } = options;
  checkOption("centres", most, "count");
  if (metric !== "euclidean" && metric !== "mahalanobis")
    throw new InputError("BAD_OPTION", `metric is ${String(metric)}. Give "euclidean" or "mahalanobis".`);
  const x = toMatrix(rows, "rows");
  checkNotEmpty("rows", x.rows);
  const used = new Uint8Array(x.cols).fill(options.columns ? 0 : 1);
  if (options.columns) {
    const columns = toVector(options.columns, "columns");
    checkEach(columns, "columns", (col) => col in used, `Give column indices, from 0 to ${x.cols - 1}.`);
    for (const col of columns) used[col] = 1;
  }

  const sampled = Math.max(FEWEST_SAMPLED_ROWS, SAMPLED_ROWS_PER_CENTRE * most);
  const sample = usedColumns(takeRows(x, permutation(deriveKey(key, "sample"), x.rows).subarray(0, sampled)), used);
  const centres = findCentres(sample, most, deriveKey(key, "centres"));
  const state: Record<string, HostTensor> = {
    used: { shape: [x.cols], data: used },
    centres: { shape: [centres.rows, centres.cols], data: centres.data },
  };
  if (metric === "mahalanobis")
    state.factor = { shape: [centres.cols, centres.cols], data: spreadFactor(sample, centres) };
  if (!Object.values(state).every(isSound)) throw overflow("The spread of rows");
  return restoreDistance(state);
}

/** The distance whose `state` this is. */
export function restoreDistance(state: Readonly<Record<string, HostTensor>>): Distance {
  const { used, centres: saved, factor } = state ?? {};
  if (!isSound(used) || used.shape.length !== 1) throw damaged("used");
  const mask = Uint8Array.from(used.data, (value) => Number(value !== 0));
  const cols = mask.reduce((total, value) => total + value, 0);
  const isWide = (tensor?: HostTensor): tensor is HostTensor =>
    isSound(tensor) && tensor.shape.length === 2 && tensor.shape[1] === cols;
  if (!isWide(saved) || saved.shape[0] === 0) throw damaged("centres");
  if (factor && !(isWide(factor) && factor.shape[0] === cols)) throw damaged("factor");
  const lower = factor && Float64Array.from(factor.data);
  if (lower?.some((value, at) => at % (cols + 1) === 0 && value <= 0)) throw damaged("factor");
  const centres = { rows: saved.shape[0]!, cols, data: Float64Array.from(saved.data) };
  if (lower) whiten(centres, lower);

  return {
    state: { ...state },
    distance(rows) {
      const given = toMatrix(rows, "rows");
      if (given.rows > 0 && given.cols !== mask.length)
        throw new InputError(
          "SHAPE_MISMATCH",
          `rows has ${counted(given.cols, "column")} but the distance was fitted on ${mask.length}. Give the same columns.`,
        );
      const x = usedColumns(given, mask);
      if (lower) whiten(x, lower);
      const distances = leastSquares(centres, x);
      for (let row = 0; row < x.rows; row++) {
        if (!Number.isFinite(distances[row])) throw overflow(`The distance of row [${row}]`);
        distances[row] = Math.sqrt(distances[row]!);
      }
      return distances;
    },
  };
}

/** Each row's squared distance from its nearest centre. */
function leastSquares(centres: Matrix, x: Matrix): Float64Array {
  const least = new Float64Array(x.rows).fill(Infinity);
  eachLine(centres, x, {}, (squares, _, from) => keepLeast(least, squares, from));
  return least;
}

function keepLeast(least: Float64Array, values: Float64Array, from: number): void {
  for (let at = 0; at < values.length; at++) least[from + at] = Math.min(least[from + at]!, values[at]!);
}

/** A float64 copy of the columns that `used` marks. */
function usedColumns({ rows, cols, data }: Matrix, used: Uint8Array): Matrix<Float64Array> {
  const columns = [...used.keys()].filter((col) => used[col]);
  if (columns.length === cols) return { rows, cols, data: new Float64Array(data) };
  const kept = new Float64Array(rows * columns.length);
  for (let row = 0, at = 0; row < rows; row++) for (const col of columns) kept[at++] = data[row * cols + col]!;
  return { rows, cols: columns.length, data: kept };
}

function isSound(tensor?: HostTensor): tensor is HostTensor {
  return (
    Array.isArray(tensor?.shape) && tensor.data?.length === sizeOf(tensor.shape) && tensor.data.every(Number.isFinite)
  );
}

function damaged(name: string): InputError {
  return new InputError("BAD_STATE", `state.${name} is missing or damaged. Give the state of fitDistance, unchanged.`);
}

function overflow(subject: string): InputError {
  return new InputError("OVERFLOW", `${subject} is beyond the range of float64. Check the values, or rescale them.`);
}
