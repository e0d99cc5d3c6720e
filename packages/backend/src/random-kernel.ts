import { type Key, mixBits, randomBits, sizeOf } from "@shiftwise/core";
import { tf } from "./tfjs.js";

export interface RandomAttributes {
  readonly shape: readonly number[];
  readonly distribution: "uniform" | "normal";
  /** The key's static derivation path, hashed. */
  readonly path: Key;
}

/**
 * The one random kernel: input `seed` (int32, `[2]`), attributes `RandomAttributes`, a float32 output.
 * A backend that implements it natively must match `drawOnHost` to rounding.
 */
export const RANDOM_KERNEL = {
  name: "ShiftwiseRandom",
  /** Giles (2010), "Approximating the erfinv function": polynomials in `w - 2.5` and `√w - 3`, highest power first. */
  central: [
    2.81022636e-8, 3.43273939e-7, -3.5233877e-6, -4.39150654e-6, 0.00021858087, -0.00125372503, -0.00417768164,
    0.246640727, 1.50140941,
  ],
  tail: [
    -0.000200214257, 0.000100950558, 0.00134934322, -0.00367342844, 0.00573950773, -0.0076224613, 0.00943887047,
    1.00167406, 2.83297682,
  ],
} as const;

function polynomial(coefficients: readonly number[], at: number): number {
  let value = 0;
  for (const coefficient of coefficients) value = value * at + coefficient;
  return value;
}

/** The standard normal's quantile function. */
function normalQuantile(uniform: number): number {
  const w = -Math.log(4 * uniform * (1 - uniform));
  const ratio = w < 5 ? polynomial(RANDOM_KERNEL.central, w - 2.5) : polynomial(RANDOM_KERNEL.tail, Math.sqrt(w) - 3);
  return Math.SQRT2 * ratio * (2 * uniform - 1);
}

export function keyOfDraw(seed: ArrayLike<number>, path: Key): Key {
  const first = mixBits(seed[0]! ^ path[0]);
  return [first, mixBits((seed[1]! ^ path[1]) + first)];
}

function drawOnHost(seed: ArrayLike<number>, { shape, distribution, path }: RandomAttributes): Float32Array {
  const key = keyOfDraw(seed, path);
  const values = new Float32Array(sizeOf(shape));
  for (let index = 0; index < values.length; index++) {
    // 23 bits and a half step: exact in float32, and never 0 or 1.
    const uniform = ((randomBits(key, index) >>> 9) + 0.5) / 2 ** 23;
    values[index] = distribution === "normal" ? normalQuantile(uniform) : uniform;
  }
  return values;
}

/** Draws on the host and uploads the result. */
export function registerRandomKernel(backendName: string): void {
  if (tf.getKernel(RANDOM_KERNEL.name, backendName)) return;
  tf.registerKernel({
    kernelName: RANDOM_KERNEL.name,
    backendName,
    kernelFunc({ inputs, attrs, backend }) {
      const attributes = attrs as unknown as RandomAttributes;
      const owner = backend as tf.KernelBackend;
      const values = drawOnHost(owner.readSync(inputs.seed!.dataId) as Int32Array, attributes);
      const shape = [...attributes.shape];
      return { dataId: owner.write(values, shape, "float32"), shape, dtype: "float32" };
    },
  });
}
