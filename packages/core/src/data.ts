export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** The floor on a probability whose log or odds are taken. One confident mistake then costs at most 34.5 nats. */
export const LEAST_PROBABILITY = 1e-15;

/** The JSON description of a built-in part, from which it can be built again. */
export interface Spec {
  readonly kind: string;
  readonly [setting: string]: Json;
}

/** A tensor as plain memory, row-major. */
export interface HostTensor {
  readonly shape: readonly number[];
  readonly data: Float32Array | Float64Array | Int32Array | Uint8Array;
}

/** Where one column of an encoded matrix came from. Rules find their features through it. */
export interface Feature {
  /** The table's column, as its header spells it. */
  readonly column: string;
  /**
   * `value` rises with the raw value. `category` is a 0/1 indicator, and `missing` flags an empty cell. `effect` is what a
   * cell's level and words say of the label.
   */
  readonly role: "value" | "category" | "missing" | "effect";
  /** For `category`: the category that it indicates. */
  readonly category?: string;
  /** For a part of the calendar, such as a weekday: the cycle that it is a part of. */
  readonly cycle?: string;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}
