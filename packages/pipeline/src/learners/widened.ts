import { type Tensor, tf } from "@shiftwise/backend";
import type { Feature, Spec } from "@shiftwise/core";
import type { Network } from "@shiftwise/nn";

export interface Widening {
  /** Of the rows that it trains on. */
  readonly width: number;
  /** How many copies of a target row, each followed by its constant, open such a row. The rest of it is zero. */
  readonly copies: number;
  /** How many inputs of such a row are other than zero. They set the first layer's scale. */
  readonly active: number;
  /** The inputs that it never sees. No prior can be learned for them here, and a rule alone would flatten a small fit. */
  readonly muted: readonly number[];
}

/** What gives each domain an intercept of its own. It is as large as all `cols` inputs together, so the prior lets it move. */
export const constantFor = (cols: number): number => Math.sqrt(cols);

/** An input that no rule names or moves: a constant, or a part of another domain's block. */
export const UNNAMED: Feature = { column: "", role: "category" };

/** A network that trains on rows with a block of inputs for each domain, and takes a target row as it comes too. */
export function widenedNetwork(inner: Network, { width, copies, active, muted }: Widening): Network {
  const mask = new Float32Array(width).fill(1);
  for (const at of muted) mask[at] = 0;
  function widen(x: Tensor): Tensor {
    const [rows, cols] = x.shape as [number, number];
    if (cols === width) return x;
    const block = [x, tf.fill([rows, 1], constantFor(cols))];
    const rest = tf.zeros([rows, width - copies * (cols + 1)]);
    return tf.concat([...Array.from({ length: copies }, () => block).flat(), rest], 1);
  }
  return {
    spec: inner.spec && { kind: "widened", inner: inner.spec, width, copies, active, muted: [...muted] },
    parameters: ({ outputs }) =>
      inner
        .parameters({ inputs: active, outputs })
        .map((each) => (each.name === "kernel0" ? { ...each, shape: [width, each.shape[1]!] } : each)),
    init: (parameters, key) => inner.init(parameters, key),
    apply: (params, x, options) => inner.apply(params, widen(x).mul(tf.tensor1d(mask)), options),
  };
}

export const widenedFromSpec = (spec: Spec, inner: (spec: Spec) => Network): Network | undefined =>
  spec.kind === "widened" ? widenedNetwork(inner(spec.inner as Spec), spec as unknown as Widening) : undefined;
