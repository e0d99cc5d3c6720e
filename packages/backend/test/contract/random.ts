import { createKey } from "@shiftwise/core";
import { expect, test } from "vitest";
import { normal, subkey, tensorKey, tf, uniform, useBackend } from "../../src/index.js";
import { expectClose, gradientOf, valuesOf } from "./tools.js";

const COUNT = 200_000;
/** Four standard errors of the mean of `COUNT` terms with unit variance. */
const NOISE = 4 / Math.sqrt(COUNT);

const normals = (seed: number, ...labels: (string | number)[]): Promise<number[]> =>
  valuesOf(() => normal(subkey(tensorKey(createKey(seed)), ...labels), [COUNT]));
const average = (values: number[], of: (value: number, at: number) => number): number =>
  values.reduce((total, value, at) => total + of(value, at), 0) / values.length;

export function randomContract(): void {
  test("one key gives these values on every backend", async () => {
    const key = () => subkey(tensorKey(createKey(1)), "weights", 2);
    expect(await valuesOf(() => uniform(key(), [3]))).toEqual([
      0.6191216111183167, 0.7340191006660461, 0.12950903177261353,
    ]);
    expectClose(
      await valuesOf(() => normal(key(), [3])),
      [0.3031746447086334, 0.6250141263008118, -1.1287150382995605],
      1e-6,
    );
  });

  test("draws match those of cpu: uniforms exactly, and normals to rounding, tails included", async () => {
    const draw = () => Promise.all([valuesOf(() => uniform(tensorKey(createKey(8)), [400, 500])), normals(8)]);
    const own = await useBackend();
    const [uniforms, drawn] = await draw();
    await useBackend("cpu");
    const expected = await draw().finally(() => useBackend(own));
    expect(uniforms.filter((u, at) => u !== expected[0][at])).toHaveLength(0);
    expect(drawn.reduce((worst, z, at) => Math.max(worst, Math.abs(z - expected[1][at]!)), 0)).toBeLessThan(1e-5);
  });

  test.each([
    [1, 0, 1],
    [2, 1, 2],
    [3, 0, 15],
    [4, 3, 96],
  ])("normals have the right moment of order %i", async (order, moment, variance) => {
    expect(Math.abs(average(await normals(0), (z) => z ** order) - moment)).toBeLessThan(NOISE * Math.sqrt(variance));
  });

  test.each([
    [1, 0.158655],
    [2, 0.02275],
    [3, 0.00135],
    [3.5, 0.000233],
  ])("normals have the right mass beyond ±%d", async (edge, mass) => {
    const draws = await normals(1);
    for (const sign of [-1, 1])
      expect(Math.abs(average(draws, (z) => Number(sign * z > edge)) - mass)).toBeLessThan(NOISE * Math.sqrt(mass));
  });

  test("uniforms fill (0, 1) evenly", async () => {
    const draws = await valuesOf(() => uniform(tensorKey(createKey(2)), [COUNT]));
    expect(draws.every((u) => u > 0 && u < 1)).toBe(true);
    for (let bin = 0; bin < 10; bin++)
      expect(Math.abs(average(draws, (u) => Number(Math.floor(10 * u) === bin)) - 0.1)).toBeLessThan(0.3 * NOISE);
  });

  test("subkeys, seeds and neighbouring draws are independent", async () => {
    const first = await normals(3, 0);
    for (const other of [
      await normals(3),
      await normals(3, 1),
      await normals(3, "0"),
      await normals(3, 0, 0),
      await normals(4, 0),
      first.slice(1),
    ]) {
      expect(Math.abs(average(other, (z, at) => z * first[at]!))).toBeLessThan(NOISE);
      expect(Math.abs(average(other, (z, at) => (z * first[at]!) ** 2 - 1))).toBeLessThan(NOISE * Math.sqrt(8));
    }
  });

  test("a seed tensor draws what its plain key does, in any shape", async () => {
    const key = createKey(5);
    const seed = tf.tensor1d(Int32Array.from(key), "int32");
    expect(await valuesOf(() => normal(tensorKey(seed), [2, 3]))).toEqual(
      await valuesOf(() => normal(tensorKey(key), [6])),
    );
    for (const shape of [[], [0], [2, 1, 3]]) expect(normal(tensorKey(key), shape).shape).toEqual(shape);
  });

  test("a draw is a constant to gradients", async () => {
    const noise = () => normal(tensorKey(createKey(6)), [3]);
    expect(await valuesOf(() => gradientOf((x) => x.mul(noise()).sum())(tf.ones([3])))).toEqual(await valuesOf(noise));
  });

  test("a bad seed or shape is refused", () => {
    expect(() => tensorKey(tf.tensor([0.5, 1]))).toThrow(/int32/);
    expect(() => tensorKey(7 as never)).toThrow(/createKey/);
    expect(() => normal(tensorKey(createKey(0)), [2, -1])).toThrow(/shape is \[2, -1\]/);
  });
}
