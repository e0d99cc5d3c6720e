import { type Key, keyOfDraw, NORMAL_QUANTILE, randomFloats, sizeOf } from "@shiftwise/core";
import { tf } from "./tfjs.js";

export interface RandomAttributes {
  readonly shape: readonly number[];
  readonly distribution: "uniform" | "normal";
  /** The key's static derivation path, hashed. */
  readonly path: Key;
}

/**
 * The one random kernel: input `seed` (int32, `[2]`), attributes `RandomAttributes`, a float32 output.
 * A backend that implements it natively must match core's `randomFloats` to rounding.
 */
export const RANDOM_KERNEL = {
  name: "ShiftwiseRandom",
  ...NORMAL_QUANTILE,
} as const;

/** Draws on the host and uploads the result. */
export function registerRandomKernel(backendName: string): void {
  if (tf.getKernel(RANDOM_KERNEL.name, backendName)) return;
  tf.registerKernel({
    kernelName: RANDOM_KERNEL.name,
    backendName,
    kernelFunc({ inputs, attrs, backend }) {
      const attributes = attrs as unknown as RandomAttributes;
      const owner = backend as tf.KernelBackend;
      const key = keyOfDraw(owner.readSync(inputs.seed!.dataId) as Int32Array, attributes.path);
      const shape = [...attributes.shape];
      const values = randomFloats(key, sizeOf(shape), attributes.distribution);
      return { dataId: owner.write(values, shape, "float32"), shape, dtype: "float32" };
    },
  });
}
