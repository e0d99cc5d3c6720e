import type { Matrix } from "@shiftwise/core";

/** What each draw from the posterior predicts. */
export interface Draws {
  readonly draws: number;
  readonly rows: number;
  readonly width: number;
  /** `[draws, rows, width]`: chances, or means in the label's units. */
  readonly means: Float64Array;
  /** The same shape, for amounts: the family's noise, which for a normal is its standard deviation. */
  readonly sds?: Float64Array;
}

export interface Sampler {
  /** The number of classes, or 1. */
  readonly width: number;
  sample(x: Matrix): Draws;
}

/** Every draw's prediction is held for this many outputs at a time. A power of two would put a row's draws in one set of the cache. */
const OUTPUTS_PER_CHUNK = 2100;

/** Calls `use` with one run of rows after another, so that memory is bounded. `start` is the run's first row. */
export function eachChunk(x: Matrix, width: number, use: (chunk: Matrix, start: number) => void): void {
  const size = Math.max(128, Math.floor(OUTPUTS_PER_CHUNK / width));
  for (let start = 0; start < x.rows; start += size) {
    const data = x.data.subarray(start * x.cols, (start + size) * x.cols);
    use({ rows: data.length / x.cols, cols: x.cols, data }, start);
  }
}

/** `[rows, width]`: the mean over the draws. */
export function meanPrediction(sampler: Sampler, x: Matrix): Matrix<Float64Array> {
  const { width } = sampler;
  const data = new Float64Array(x.rows * width);
  eachChunk(x, width, (chunk, start) => {
    const { draws, means } = sampler.sample(chunk);
    const size = chunk.rows * width;
    for (let at = 0; at < means.length; at++) data[start * width + (at % size)]! += means[at]! / draws;
  });
  return { rows: x.rows, cols: width, data };
}

/** One `[rows, classes]` matrix for each draw, as `@shiftwise/uncertainty` takes chances. */
export const eachDraw = ({ draws, rows, width, means }: Draws): Matrix<Float64Array>[] =>
  Array.from({ length: draws }, (_, at) => ({
    rows,
    cols: width,
    data: means.subarray(at * rows * width, (at + 1) * rows * width),
  }));

/** For each row, an equal mixture over the draws. Both are `[draws, rows]`. */
export interface Mixture {
  readonly means: Matrix<Float64Array>;
  readonly sds: Matrix<Float64Array>;
}

export const asMixture = ({ draws, rows, means, sds }: Draws): Mixture => ({
  means: { rows: draws, cols: rows, data: means },
  sds: { rows: draws, cols: rows, data: sds ?? new Float64Array(means.length) },
});
