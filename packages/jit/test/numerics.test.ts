import { logSoftmax, normal, subkey, type Tensor, tensorKey, tf, uniform, useBackend } from "@shiftwise/backend";
import { beforeAll, describe, expect, test } from "vitest";
import { createProgram, type Step } from "../src/index.js";
import { evaluate, expectClose, floats, runSteps, vector } from "./harness.js";

beforeAll(() => useBackend("wasm"));

/** The series of positive terms, 2/√π · exp(-x²) · Σ 2ⁿ x²ⁿ⁺¹ / (2n + 1)!!. */
function erf(x: number): number {
  if (!(Math.abs(x) < 6)) return Math.sign(x);
  let sum = 0;
  for (let n = 0, term = x; n < 200; n++, term *= (2 * x * x) / (2 * n + 1)) sum += term;
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

const EXACT = {
  exp: Math.exp,
  expm1: Math.expm1,
  log: Math.log,
  log1p: Math.log1p,
  tanh: Math.tanh,
  atan: Math.atan,
  asinh: Math.asinh,
  erf,
  sigmoid: (x: number) => 1 / (1 + Math.exp(-x)),
  softplus: (x: number) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))),
};

describe("accuracy", () => {
  const magnitudes = Array.from({ length: 8000 }, (_, at) => 10 ** (-42 + at / 100));
  const points = vector([
    ...[NaN, Infinity, -Infinity, 0, 1, -1, 88.72, 88.73, -86.9],
    ...magnitudes.flatMap((size) => [size, -size]),
    ...floats([8000], 1, -90, 90).data,
    ...floats([8000], 2, -4, 4).data,
  ]);

  test.each(Object.keys(EXACT) as (keyof typeof EXACT)[])("%s is within 5e-7 of its value everywhere", async (op) => {
    const wanted = Float32Array.from(points.data, EXACT[op]);
    // Results below 2e-38 may be flushed to zero.
    expectClose(await evaluate(({ x }) => tf[op](x!), { x: points }), wanted, 5e-7, 1e-31, op);
  });

  test.each(["sin", "cos"] as const)("%s is within 3e-7, even for large angles", async (op) => {
    const x = vector([NaN, Infinity, 0, ...floats([4000], 1, -7, 7).data, ...floats([4000], 2, -1e6, 1e6).data]);
    expectClose(await evaluate((state) => tf[op](state.x!), { x }), Float32Array.from(x.data, Math[op]), 3e-7);
  });
});

describe("long sums do not drift", () => {
  const length = 3_000_003;
  const x = { shape: [length], data: new Float32Array(length).fill(0.1) };
  const SUMS: [string, (x: Tensor) => Tensor, number, number][] = [
    ["of everything", (all) => all.sum(), 0.1 * length, 1e-6],
    ["down columns", (all) => all.reshape([-1, 3]).sum(0), (0.1 * length) / 3, 1e-5],
    [
      "of a Gram matrix",
      (all) => tf.matMul(all.reshape([3, -1]), all.reshape([3, -1]), false, true),
      length / 300,
      3e-5,
    ],
    [
      "over the rows of a product",
      (all) => tf.matMul(all.reshape([-1, 3]), all.reshape([-1, 3]), true),
      length / 300,
      3e-4,
    ],
  ];
  test.each(SUMS)("%s", async (_, sum, wanted, tolerance) => {
    const sums = await evaluate((state) => sum(state.x!), { x });
    expectClose(
      sums,
      Array.from(sums, () => wanted),
      tolerance,
    );
  });
});

test("a decaying state entry reaches zero instead of sticking at a denormal", async () => {
  const decay: Step = ({ moment }) => ({ state: { moment: moment!.mul(0.9) } });
  const state = { moment: vector([1, -1, 1e-30, NaN, 1e30]) };
  const { moment } = await runSteps(decay, { state, compile: true }, 1000);
  expect([...moment!.data]).toEqual([0, 0, 0, NaN, expect.closeTo(1e30 * 0.9 ** 1000, 18)]);
});

describe("second-order gradients match finite differences", () => {
  const ACTIVATIONS: Record<string, (x: Tensor) => Tensor> = {
    tanh: tf.tanh,
    softplus: tf.softplus,
    sigmoid: tf.sigmoid,
    gelu: (x) => x.mul(x.div(Math.SQRT2).erf().add(1)).mul(0.5),
  };
  test.each(Object.entries(ACTIVATIONS))("%s", async (_, activation) => {
    const rows = floats([6, 3]).data as Float32Array;
    const penalty = (weights: Tensor): Tensor => {
      const [first, bias, second] = tf.split(weights, [15, 5, 10]) as [Tensor, Tensor, Tensor];
      const score = (x: Tensor): Tensor => {
        const logits = activation(x.matMul(first.reshape([3, 5])).add(bias)).matMul(second.reshape([5, 2]));
        return logSoftmax(logits).slice([0, 0], [-1, 1]).sum();
      };
      return tf
        .grad(score)(tf.tensor(rows, [6, 3]))
        .gather([0, 2], 1)
        .square()
        .mean();
    };
    const program = await createProgram(
      (_, { w }) => ({ outputs: { value: penalty(w!), slope: tf.grad(penalty)(w!) } }),
      {
        inputs: { w: { shape: [30] } },
      },
    );
    expect(program.compiled).toBe(true);
    const weights = floats([30], 2, -1, 1).data as Float32Array;
    const moved = (at: number, by: number): ReturnType<typeof program.outputs> => {
      program.run({ w: weights.with(at, weights[at]! + by) });
      return program.outputs();
    };
    const differences: number[] = [];
    for (const at of weights.keys())
      differences.push(((await moved(at, 0.01)).value!.data[0]! - (await moved(at, -0.01)).value!.data[0]!) / 0.02);
    expectClose((await moved(0, 0)).slope!.data, differences, 2e-3, 0.1);
  });
});

describe("random draws", () => {
  const step: Step = (_, { seed }) => {
    const key = tensorKey(seed!);
    const outputs = {
      many: normal(subkey(key, "many"), [20_003]),
      few: normal(subkey(key, "few"), [3, 5]).add(tf.range(0, 5)),
      uniform: uniform(subkey(key, "uniform"), [1001]),
    };
    return { outputs };
  };
  async function draws(compile: boolean, ...seeds: number[][]): Promise<Record<string, ArrayLike<number>>[]> {
    const program = await createProgram(step, { inputs: { seed: { shape: [2], dtype: "int32" } }, compile });
    expect(program.compiled).toBe(compile);
    const runs = [];
    for (const seed of seeds) {
      program.run({ seed: Int32Array.from(seed) });
      runs.push(Object.fromEntries(Object.entries(await program.outputs()).map(([name, { data }]) => [name, data])));
    }
    program.dispose();
    return runs;
  }

  test("differ from step to step, and repeat with the seed", async () => {
    const [first, second, again] = await draws(true, [1, 2], [1, 3], [1, 2]);
    expect(second!.few).not.toEqual(first!.few);
    expect(again).toEqual(first);
  });

  test.each(["cpu", "wasm"] as const)("match those of the %s backend", async (backend) => {
    await useBackend(backend);
    const [[compiled], [eager]] = [await draws(true, [-5, 2 ** 31 - 1]), await draws(false, [-5, 2 ** 31 - 1])];
    expect(compiled!.uniform).toEqual(eager!.uniform);
    for (const name of ["many", "few"]) expectClose(compiled![name]!, eager![name]!, 1e-6, 1, name);
  });
});
