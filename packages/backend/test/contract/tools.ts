import { expect } from "vitest";
import { type Tensor, tf, valueAndGradients } from "../../src/index.js";

export type Scalar = (x: Tensor) => Tensor;

export async function valuesOf(compute: () => Tensor): Promise<number[]> {
  const result = tf.tidy(() => compute().clone());
  const values = [...(await result.data())];
  result.dispose();
  return values;
}

export function gradientOf(f: Scalar): (x: Tensor) => Tensor {
  return (at) => valueAndGradients(({ x }) => f(x!), { x: at }).gradients.x!;
}

/** `tolerance` is a share of the largest expected magnitude. */
export function expectClose(actual: ArrayLike<number>, expected: readonly number[], tolerance: number): void {
  const allowed = tolerance * Math.max(...expected.map(Math.abs));
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, at) => {
    expect(Math.abs(actual[at]! - value), `[${at}] is ${actual[at]}, not ${value}`).toBeLessThanOrEqual(allowed);
  });
}
