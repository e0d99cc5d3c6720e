import { expect, test } from "vitest";
import { stopGradient, tf, valueAndGradients } from "../../src/index.js";
import { gradientOf, valuesOf } from "./tools.js";

export function valueAndGradientsContract(): void {
  test("an unused parameter gets zeros, even where the loss uses none", () => {
    const params = { used: tf.scalar(3), unused: tf.ones([2]) };
    const some = valueAndGradients(({ used }) => used!.square(), params);
    expect([some.value, some.gradients.used!, some.gradients.unused!].map((t) => t.arraySync())).toEqual([
      9,
      6,
      [0, 0],
    ]);
    const none = valueAndGradients(() => tf.scalar(5), params);
    expect([none.value, none.gradients.used!, none.gradients.unused!].map((t) => t.arraySync())).toEqual([
      5,
      0,
      [0, 0],
    ]);
  });

  test("there may be no parameters", () => {
    const { value, gradients } = valueAndGradients(() => tf.scalar(5), {});
    expect([value.arraySync(), gradients]).toEqual([5, {}]);
  });

  test("one tensor under two names gets two partial derivatives", () => {
    const shared = tf.scalar(1);
    const { gradients } = valueAndGradients(({ a, b }) => a!.mul(2).add(b!.mul(5)), { a: shared, b: shared });
    expect([gradients.a!.arraySync(), gradients.b!.arraySync()]).toEqual([2, 5]);
  });

  test("a nested call holds captured tensors constant, and the outer call sees through it", () => {
    // d/dx [x × (d/dy (x + y) at y = x)] is 1. Taking the captured x for y gives 2 (Siskind and Pearlmutter, 2005).
    expect(valuesOf(() => gradientOf((x) => x.mul(gradientOf((y) => x.add(y))(x)))(tf.scalar(3)))).toEqual([1]);
    expect(valuesOf(() => gradientOf((x) => gradientOf((y) => x.square().mul(y))(x))(tf.scalar(3)))).toEqual([6]);
    expect(valuesOf(() => gradientOf((x) => x.add(gradientOf(() => x.square())(x)))(tf.scalar(3)))).toEqual([1]);
  });

  test("three calls nest", () => {
    expect(valuesOf(() => gradientOf(gradientOf(gradientOf((x) => x.tanh())))(tf.scalar(0)))[0]).toBeCloseTo(-2, 5);
  });

  test("stopGradient keeps the value and drops the slope", () => {
    expect(valuesOf(() => stopGradient(tf.tensor([1, -2])))).toEqual([1, -2]);
    expect(valuesOf(() => gradientOf((x) => x.mul(stopGradient(x)))(tf.scalar(3)))).toEqual([3]);
    expect(valuesOf(() => tf.grad((x) => stopGradient(x))(tf.scalar(3)))).toEqual([0]);
  });

  test("only the results outlive a call, and nothing outlives a loss that throws", () => {
    const x = tf.tensor([[1, 2]]);
    const before = tf.memory().numTensors;
    const slope = gradientOf((y) => tf.logSoftmax(y).max());
    tf.dispose(valueAndGradients((own) => slope(own.x!).square().sum(), { x }));
    expect(tf.memory().numTensors).toBe(before);
    expect(() => gradientOf((y) => y.tanh().reshape([7]))(x)).toThrow();
    expect(tf.memory().numTensors).toBe(before);
  });
}
