import { keyOfDraw, InputError, type Key, sizeOf } from "@shiftwise/core";
import { RANDOM_KERNEL, type RandomAttributes } from "../random-kernel.js";
import { tf } from "../tfjs.js";

/** What a GPU backend supplies in order to draw. */
export interface DrawingDevice {
  /** Whether the tensor has been uploaded, or was computed on the device. */
  holds(tensor: tf.TensorInfo): boolean;
  /** Runs a shader that gives `count` draws, as a vector. */
  draw(key: Key, count: number, distribution: RandomAttributes["distribution"]): tf.TensorInfo;
}

const horner = (coefficients: readonly number[], at: string): string =>
  coefficients.map((value) => value.toExponential()).reduce((sum, next) => `(${sum}) * ${at} + (${next})`);

/** The parts of `drawOnHost` that read the same in WGSL and GLSL. */
export const SHADER_PARTS = {
  /** Statements that mix the unsigned `word` in place, as `mixBits` does. */
  mix: "word ^= word >> 16u; word *= 0x7feb352du; word ^= word >> 15u; word *= 0x846ca68bu; word ^= word >> 16u;",
  /** Expressions in the uniform draw `u`, then in `w`. A normal draw is `scale` times `central` or `tail`. */
  w: "-log(4.0 * u * (1.0 - u))",
  scale: `${Math.SQRT2} * (2.0 * u - 1.0)`,
  central: horner(RANDOM_KERNEL.central, "(w - 2.5)"),
  tail: horner(RANDOM_KERNEL.tail, "(sqrt(w) - 3.0)"),
};

/**
 * Draws on the device. Both GPU backends pass int32 through float32, which would round a seed to 24 bits, so the
 * seed stays on the host and only the key's two words go to the shader.
 */
export function drawKernel(device: DrawingDevice): tf.KernelFunc {
  return ({ inputs, attrs, backend }) => {
    const { shape, distribution, path } = attrs as unknown as RandomAttributes;
    const seed = inputs.seed!;
    if (device.holds(seed))
      throw new InputError(
        "BAD_SEED",
        "seed has been through an op on the GPU, which rounds its words. Give it to tensorKey as it was made.",
      );
    const key = keyOfDraw((backend as tf.KernelBackend).readSync(seed.dataId) as Int32Array, path);
    const flat = device.draw(key, sizeOf(shape), distribution);
    return tf.tidy(() =>
      tf
        .engine()
        .makeTensorFromTensorInfo(flat)
        .reshape([...shape]),
    );
  };
}
