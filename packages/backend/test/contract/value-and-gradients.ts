import { expect, test } from "vitest";
import { stopGradient, tf, valueAndGradients } from "../../src/index.js";
import { gradientOf, valuesOf } from "./tools.js";

export function valueAndGradientsContract(): void {
  test("an unused parameter gets zeros, even where the loss uses none", async () => {
    const params = { used: tf.scalar(3), unused: tf.ones([2]) };
    const some = valueAndGradients(({ used }) => used!.square(), params);
    expect(await Promise.all([some.value, some.gradients.used!, some.gradients.unused!].map((t) => t.array()))).toEqual(
      [9, 6, [0, 0]],
    );
    const none = valueAndGradients(() => tf.scalar(5), params);
    expect(await Promise.all([none.value, none.gradients.used!, none.gradients.unused!].map((t) => t.array()))).toEqual(
      [5, 0, [0, 0]],
    );
  });

  test("there may be no parameters", async () => {
    const { value, gradients } = valueAndGradients(() => tf.scalar(5), {});
    expect([await value.array(), gradients]).toEqual([5, {}]);
  });

  test("one tensor under two names gets two partial derivatives", async () => {
    const shared = tf.scalar(1);
    const { gradients } = valueAndGradients(({ a, b }) => a!.mul(2).add(b!.mul(5)), { a: shared, b: shared });
    expect([await gradients.a!.array(), await gradients.b!.array()]).toEqual([2, 5]);
  });

  test("a nested call holds captured tensors constant, and the outer call sees through it", async () => {
    // d/dx [x × (d/dy (x + y) at y = x)] is 1. Taking the captured x for y gives 2 (Siskind and Pearlmutter, 2005).
    expect(await valuesOf(() => gradientOf((x) => x.mul(gradientOf((y) => x.add(y))(x)))(tf.scalar(3)))).toEqual([1]);
    expect(await valuesOf(() => gradientOf((x) => gradientOf((y) => x.square().mul(y))(x))(tf.scalar(3)))).toEqual([6]);
    expect(await valuesOf(() => gradientOf((x) => x.add(gradientOf(() => x.square())(x)))(tf.scalar(3)))).toEqual([1]);
  });

  test("three calls nest", async () => {
    expect((await valuesOf(() => gradientOf(gradientOf(gradientOf((x) => x.tanh())))(tf.scalar(0))))[0]).toBeCloseTo(
      -2,
      5,
    );
  });

  test("stopGradient keeps the value and drops the slope", async () => {
    expect(await valuesOf(() => stopGradient(tf.tensor([1, -2])))).toEqual([1, -2]);
    expect(await valuesOf(() => gradientOf((x) => x.mul(stopGradient(x)))(tf.scalar(3)))).toEqual([3]);
    expect(await valuesOf(() => tf.grad((x) => stopGradient(x))(tf.scalar(3)))).toEqual([0]);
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
