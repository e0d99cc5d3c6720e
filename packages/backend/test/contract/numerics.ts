import { expect, test } from "vitest";
import { logSoftmax, tf } from "../../src/index.js";
import { expectClose, gradientOf, valuesOf } from "./tools.js";

export function numericsContract(): void {
  test("softplus and its slope are finite at large inputs", async () => {
    const far = () => tf.tensor([-1e4, -200, 89, 200, 1e4]);
    expect(await valuesOf(() => far().softplus())).toEqual([0, 0, 89, 200, 1e4]);
    const slopes = await valuesOf(() => gradientOf((x) => x.softplus().sum())(far()));
    expectClose(slopes, [0, 0, 1, 1, 1], 1e-6);
  });

  test("logSoftmax is finite at large logits", async () => {
    expect(await valuesOf(() => logSoftmax(tf.tensor([[1e4, 0, -1e4]])))).toEqual([0, -1e4, -2e4]);
  });

  test("a million terms sum without drifting", async () => {
    expect((await valuesOf(() => tf.fill([1e6], 0.1).sum()))[0]! / 1e5).toBeCloseTo(1, 2.5);
    expect((await valuesOf(() => tf.fill([1e6], 0.1).mean()))[0]! / 0.1).toBeCloseTo(1, 2.5);
  });

  test("a long sum keeps the other axes in order", async () => {
    const x = tf.range(0, 6).reshape([2, 1, 3]).tile([1, 2000, 1]);
    expect(await x.sum(1).array()).toEqual([
      [0, 2000, 4000],
      [6000, 8000, 10_000],
    ]);
    expect(x.mean([1, 0], true).shape).toEqual([1, 1, 3]);
    expectClose(await x.mean([1, 0], true).data(), [1.5, 2.5, 3.5], 1e-6);
  });

  test("a sum of no terms is 0", async () => {
    expect(await valuesOf(() => tf.zeros([2, 0]).sum(1))).toEqual([0, 0]);
  });

  test("a segment sum adds repeats and leaves empty segments at 0", async () => {
    const ids = () => tf.tensor1d([2, 0, 2], "int32");
    expect(await valuesOf(() => tf.unsortedSegmentSum(tf.range(1, 7).reshape([3, 2]), ids(), 3))).toEqual([
      3, 4, 0, 0, 6, 8,
    ]);
  });

  test("integers can be transposed, before and after a cast", async () => {
    const whole = () => tf.range(0, 4, 1, "int32").reshape([2, 2, 1]);
    for (const x of [whole, () => whole().toFloat()])
      expect(await valuesOf(() => x().transpose([1, 0, 2]))).toEqual([0, 2, 1, 3]);
  });

  test("einsum agrees with matMul", async () => {
    const [a, b] = [tf.range(0, 6).reshape([2, 3]), tf.range(0, 12).reshape([3, 4])];
    expect(await valuesOf(() => tf.einsum("ij,jk->ki", a, b))).toEqual(await valuesOf(() => a.matMul(b).transpose()));
  });

  test("the rewritten ops keep their values", async () => {
    const logits = () => tf.tensor([[0, Math.log(3)]]);
    expect((await valuesOf(() => tf.logSoftmax(logits())))[0]).toBeCloseTo(Math.log(1 / 4), 5);
    expect((await valuesOf(() => tf.logSigmoid(logits())))[1]).toBeCloseTo(Math.log(3 / 4), 5);
    expect((await valuesOf(() => tf.losses.softmaxCrossEntropy([[1, 0]], logits())))[0]).toBeCloseTo(Math.log(4), 5);
  });
}
