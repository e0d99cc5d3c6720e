import { deriveKey, InputError, type Key } from "@shiftwise/core";
import { RANDOM_KERNEL, type RandomAttributes } from "./random-kernel.js";
import { type Tensor, tf } from "./tfjs.js";

/** A key inside a step. `seed` changes from run to run; `path` is fixed when the step is traced. */
export interface TensorKey {
  /** int32, `[2]`. */
  readonly seed: Tensor;
  readonly path: Key;
}

/** The root key for a seed tensor, or for a plain key, which becomes one. */
export function tensorKey(seed: Tensor | Key): TensorKey {
  if (seed instanceof tf.Tensor) {
    if (seed.dtype === "int32" && seed.size === 2) return { seed, path: [0, 0] };
  } else if (seed?.length === 2) return { seed: tf.tensor1d(Int32Array.from(seed), "int32"), path: [0, 0] };
  throw new InputError("BAD_SEED", "seed is not a key. Give createKey's result, or an int32 tensor of its two words.");
}

/** An independent key for each path of labels. It makes no tensor. */
export function subkey(key: TensorKey, ...labels: readonly (string | number)[]): TensorKey {
  return { seed: key.seed, path: deriveKey(key.path, ...labels) };
}

function draw({ seed, path }: TensorKey, shape: readonly number[], distribution: "uniform" | "normal"): Tensor {
  if (!shape.every((size) => Number.isSafeInteger(size) && size >= 0))
    throw new InputError("BAD_SHAPE", `shape is [${shape.join(", ")}]. Give whole numbers, 0 or more.`);
  const attributes: RandomAttributes = { shape, distribution, path };
  return tf.engine().runKernel<Tensor>(RANDOM_KERNEL.name, { seed }, attributes as unknown as tf.NamedAttrMap);
}

/** Standard normal draws. One key gives the same values on every backend. */
export function normal(key: TensorKey, shape: readonly number[]): Tensor {
  return draw(key, shape, "normal");
}

/** Uniform draws on (0, 1), both ends left out. */
export function uniform(key: TensorKey, shape: readonly number[]): Tensor {
  return draw(key, shape, "uniform");
}
