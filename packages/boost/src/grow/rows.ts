import type { Key } from "@shiftwise/core";
import type { RowKernels } from "./row-kernels.js";

/** Of some rows, in the integers that the histograms hold. */
export interface Sums {
  readonly slope: number;
  readonly curvature: number;
  readonly rows: number;
}

/** What the sizes of a tree's slopes, and its curvatures, add up to as integers. No sum can then overflow. */
const INTEGER_SUM = 2 ** 30;

/** The bytes that a row takes in each array, but for its bins. */
export const ROW_BYTES = { gradients: 16, order: 4, spare: 4, weights: 8, slopes: 4, curvatures: 4 } as const;

export type RowPlaces = Readonly<Record<keyof typeof ROW_BYTES | "bins" | "result", number>>;

/** The rows of the tree that is growing, in the kernels' memory. */
export class Rows {
  /** `[rows, cells]`. */
  readonly bins: Uint8Array;
  /** Row numbers. Each leaf's rows lie together. */
  readonly order: Int32Array;

  private readonly weights: Float64Array;
  private readonly slopes: Float32Array;
  private readonly curvatures: Float32Array;
  private readonly integers: Int32Array;
  private readonly doubles: Float64Array;

  constructor(
    rows: number,
    private readonly cells: number,
    private readonly kernels: RowKernels,
    buffer: ArrayBuffer,
    readonly places: RowPlaces,
  ) {
    this.bins = new Uint8Array(buffer, places.bins, rows * cells);
    this.order = new Int32Array(buffer, places.order, rows);
    this.weights = new Float64Array(buffer, places.weights, rows);
    this.slopes = new Float32Array(buffer, places.slopes, rows);
    this.curvatures = new Float32Array(buffer, places.curvatures, rows);
    this.integers = new Int32Array(buffer, places.result, 4);
    this.doubles = new Float64Array(buffer, places.result, 2);
  }

  /** Draws this share of the rows that have weight, puts them first in `order`, and returns their number. */
  draw(weights: Float64Array, share: number, key: Key): number {
    const { places } = this;
    this.weights.set(weights);
    const [last, most] = [places.order + 4 * (weights.length - 1), Math.ceil(share * 2 ** 32) - 1];
    this.kernels.draw(places.order, last, places.weights, key[0], key[1], most, places.result);
    return (this.integers[0]! - places.order) / 4;
  }

  /** Turns the gradients of the first `count` rows of `order` into integers. `units` are a slope's and a curvature's. */
  quantise(count: number, slopes: Float32Array, curvatures: Float32Array): { sums: Sums; units: [number, number] } {
    const { kernels, integers, doubles, places } = this;
    this.slopes.set(slopes);
    this.curvatures.set(curvatures);
    const end = places.order + 4 * count;
    kernels.weigh(places.order, end, places.weights, places.slopes, places.curvatures, places.result);
    const perSlope = (doubles[0] = INTEGER_SUM / (doubles[0]! || 1));
    const perCurvature = (doubles[1] = INTEGER_SUM / (doubles[1]! || 1));
    kernels.quantise(
      places.order,
      end,
      places.weights,
      places.slopes,
      places.curvatures,
      places.result,
      places.gradients,
    );
    return {
      sums: { slope: integers[0]!, curvature: integers[1]!, rows: count },
      units: [1 / perSlope, 1 / perCurvature],
    };
  }

  /** Parts a range of `order` by whether a cell's bin is above `bin`. Returns where the second side starts. */
  partition(start: number, end: number, cell: number, bin: number): number {
    const { order, bins, spare, result } = this.places;
    this.kernels.partition(order + 4 * start, order + 4 * end, bins + cell, this.cells, bin, spare, result);
    return (this.integers[0]! - order) / 4;
  }
}
