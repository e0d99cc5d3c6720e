import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { sizeOf } from "@shiftwise/core";
import type { Parameter } from "./networks/network.js";

/** The Bayesian parameters, in the order in which they lie in the one flat vector that priors and posteriors see. */
export type WeightLayout = readonly Parameter[];

/** One network from the posterior. */
export interface Draw {
  /** `[size]`. */
  readonly weights: Tensor;
  /** The share of hidden units to drop. */
  readonly dropout?: number;
}

export function weightCount(layout: WeightLayout): number {
  return layout.reduce((count, { shape }) => count + sizeOf(shape), 0);
}

/** A flat vector, filled parameter by parameter with one number or with that parameter's values. */
export function flatWeights(layout: WeightLayout, fill: (parameter: Parameter) => number | Float32Array): Float32Array {
  const flat = new Float32Array(weightCount(layout));
  let start = 0;
  for (const parameter of layout) {
    const values = fill(parameter);
    const end = start + sizeOf(parameter.shape);
    if (typeof values === "number") flat.fill(values, start, end);
    else flat.set(values, start);
    start = end;
  }
  return flat;
}

export function splitWeights(layout: WeightLayout, weights: Tensor): Tensors {
  const sizes = layout.map(({ shape }) => sizeOf(shape));
  const pieces = sizes.length > 1 ? tf.split(weights, sizes) : [weights];
  return Object.fromEntries(layout.map(({ name, shape }, at) => [name, pieces[at]!.reshape([...shape])]));
}
