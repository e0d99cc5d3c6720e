// The draws of a random tensor. Training and the plain model share them, so that one key gives both the same weights.
import { type Key, mixBits, randomBits } from "./random.js";

/** Giles (2010), "Approximating the erfinv function": polynomials in `w - 2.5` and `√w - 3`, highest power first. */
export const NORMAL_QUANTILE = {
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
  for (let place = 0; place < coefficients.length; place++) value = value * at + coefficients[place]!;
  return value;
}

/** The standard normal's quantile function. */
function normalQuantile(uniform: number): number {
  const w = -Math.log(4 * uniform * (1 - uniform));
  const ratio =
    w < 5 ? polynomial(NORMAL_QUANTILE.central, w - 2.5) : polynomial(NORMAL_QUANTILE.tail, Math.sqrt(w) - 3);
  return Math.SQRT2 * ratio * (2 * uniform - 1);
}

/** Joins a step's seed to the hashed path of labels that leads to one draw. */
export function keyOfDraw(seed: ArrayLike<number>, path: Key): Key {
  const first = mixBits(seed[0]! ^ path[0]);
  return [first, mixBits((seed[1]! ^ path[1]) + first)];
}

/** `count` standard normal draws, or uniform ones on (0, 1). */
export function randomFloats(key: Key, count: number, distribution: "uniform" | "normal"): Float32Array {
  const values = new Float32Array(count);
  for (let index = 0; index < count; index++) {
    // 23 bits and a half step: exact in float32, and never 0 or 1.
    const uniform = ((randomBits(key, index) >>> 9) + 0.5) / 2 ** 23;
    values[index] = distribution === "normal" ? normalQuantile(uniform) : uniform;
  }
  return values;
}
