import { type Tensor, tf, useBackend } from "@shiftwise/backend";
import { InputError, type Warning } from "@shiftwise/core";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { createProgram, type Program, type Step } from "../src/index.js";
import { evaluate, floats, integers, vector } from "./harness.js";

const accumulate: Step = ({ total, count }, { x, gain }) => ({
  state: { total: total!.add(x!.mul(gain!)), count: count!.add(tf.scalar(1, "int32")) },
  outputs: { before: total!, positive: x!.greater(0) },
});
const OPTIONS = {
  state: { total: vector([1, 2]), count: integers([0]), untouched: vector([7]) },
  inputs: { x: { shape: [2] }, gain: { shape: [] } },
};
const INPUTS = { x: Float32Array.of(1, -1), gain: Float32Array.of(10) };
const withCode = (code: string): unknown => expect.objectContaining({ code });

let tensorsBefore = 0;
beforeEach(async () => {
  await useBackend("wasm");
  tensorsBefore = tf.memory().numTensors;
});
afterEach(() => {
  expect(tf.memory().numTensors, "tensors alive").toBe(tensorsBefore);
  expect(tf.getBackend()).toBe("wasm");
});

describe.each([true, false])("with compile: %s", (compile) => {
  async function using(step: Step, use: (program: Program) => void | Promise<void>): Promise<void> {
    const program = await createProgram(step, { ...OPTIONS, compile });
    try {
      expect(program.compiled).toBe(compile);
      await use(program);
    } finally {
      program.dispose();
    }
  }

  test("state and inputs carry over between runs", () =>
    using(accumulate, async (program) => {
      program.run(INPUTS);
      program.run({ gain: Float32Array.of(100) });
      expect(await program.state()).toEqual({
        total: vector([111, -108]),
        count: integers([2]),
        untouched: vector([7]),
      });
      expect(await program.outputs()).toEqual({ before: vector([11, -8]), positive: integers([1, 0]) });
    }));

  test("values are copied in and out", () =>
    using(accumulate, async (program) => {
      const x = Float32Array.of(1, 1);
      program.run({ ...INPUTS, x });
      x.fill(NaN);
      (await program.state()).total!.data.fill(NaN);
      const pending = program.state();
      program.run();
      expect((await pending).total).toEqual(vector([11, 12]));
      expect((await program.state()).total).toEqual(vector([21, 22]));
    }));

  test("setState changes some entries, and not the last outputs", () =>
    using(
      ({ total }) => ({ state: { untouched: tf.fill([1], 3) }, outputs: { total: total! } }),
      async (program) => {
        program.run(INPUTS);
        program.setState({ total: vector([5, 6]), untouched: vector([9]) });
        expect(await program.outputs()).toEqual({ total: vector([1, 2]) });
        program.run();
        expect(await program.state()).toEqual({ total: vector([5, 6]), count: integers([0]), untouched: vector([3]) });
      },
    ));

  test("misuse is an error with a code", () =>
    using(accumulate, async (program) => {
      await expect(program.outputs()).rejects.toEqual(withCode("PROGRAM_NOT_RUN"));
      expect(() => program.run({ x: INPUTS.x })).toThrow(/never been given: gain/);
      expect(() => program.run({ y: INPUTS.x })).toThrow(withCode("UNKNOWN_TENSOR"));
      expect(() => program.run({ x: INPUTS.gain })).toThrow(withCode("SHAPE_MISMATCH"));
      expect(() => program.run({ x: new Int32Array(2) })).toThrow(/"x" must be float32 \[2\]/);
      expect(() => program.setState({ total: floats([1, 2]) })).toThrow(withCode("SHAPE_MISMATCH"));
      program.dispose();
      expect(() => program.run(INPUTS)).toThrow(withCode("PROGRAM_DISPOSED"));
    }));

  test("a step may not change its state's shape or names", async () => {
    const runOnce = (step: Step): Promise<void> => using(step, (program) => program.run(INPUTS));
    await expect(runOnce(({ total }) => ({ state: { total: total!.sum() } }))).rejects.toEqual(
      withCode("SHAPE_MISMATCH"),
    );
    await expect(runOnce(({ total }) => ({ state: { other: total! } }))).rejects.toEqual(withCode("UNKNOWN_TENSOR"));
  });

  test("an error from inside a gradient comes through unchanged", async () => {
    const error = new InputError("BAD_RULE", "No such column.");
    const failing = (x: Tensor): Tensor => {
      x.square().exp();
      throw error;
    };
    const step: Step = ({ total }) => ({ outputs: { slope: tf.grad(tf.grad(failing))(total!) } });
    await expect(using(step, (program) => program.run(INPUTS))).rejects.toBe(error);
  });

  test("captured tensors and kept constants work, and stay usable", async () => {
    const captured = tf.tensor1d([3, 4]);
    let kept: Tensor | undefined;
    const step: Step = ({ total }) => {
      kept ??= tf.keep(tf.tensor2d([[1, 2]]).reshape([2]));
      return { state: { total: captured }, outputs: { sum: total!.add(captured).add(kept), captured } };
    };
    for (let round = 0; round < 2; round++)
      await using(step, async (program) => {
        program.run(INPUTS);
        expect(await program.outputs()).toEqual({ sum: vector([5, 8]), captured: vector([3, 4]) });
      });
    expect(tf.tidy(() => captured.mul(kept!).arraySync())).toEqual([3, 8]);
    tf.dispose([captured, kept!]);
  });
});

test("compiles by default on wasm only", async () => {
  for (const backend of ["cpu", "wasm"] as const) {
    await useBackend(backend);
    const program = await createProgram(accumulate, OPTIONS);
    expect([program.compiled, program.compileMs > 0]).toEqual([backend === "wasm", backend === "wasm"]);
    program.dispose();
  }
});

test("the backend is restored before createProgram yields", async () => {
  const pending = [createProgram(accumulate, OPTIONS), createProgram(accumulate, OPTIONS)];
  expect(tf.getBackend()).toBe("wasm");
  const [first, second] = (await Promise.all(pending)) as [Program, Program];
  first.run(INPUTS);
  expect((await first.state()).total).toEqual(vector([11, -8]));
  expect((await second.state()).total).toEqual(vector([1, 2]));
});

test("an unsupported kernel runs eagerly, with one warning that names it", async () => {
  const warnings: Warning[] = [];
  const step: Step = ({ total }) => ({
    state: { total: tf.conv2d(total!.reshape<tf.Tensor3D>([1, 2, 1]), tf.fill([1, 1, 1, 1], 2), 1, "same").flatten() },
  });
  const program = await createProgram(step, { state: OPTIONS.state, onWarning: (warning) => warnings.push(warning) });
  program.run();
  program.run();
  expect(program.compiled).toBe(false);
  expect(warnings).toEqual([{ code: "JIT_FALLBACK", message: expect.stringContaining("Conv2D") }]);
  expect((await program.state()).total).toEqual(vector([4, 8]));
  program.dispose();
});

test("reading a traced value throws", async () => {
  const step: Step = ({ total }) => ({ outputs: { first: tf.scalar(total!.dataSync()[0]!) } });
  await expect(createProgram(step, OPTIONS)).rejects.toEqual(withCode("TRACED_VALUE_READ"));
});

test.each<[string, () => Tensor]>([
  ["randomNormal", () => tf.randomNormal([1])],
  ["randomUniform", () => tf.dropout(tf.ones([4]), 0.5)],
  ["truncatedNormal", () => tf.truncatedNormal([4])],
  ["multinomial", () => tf.multinomial(tf.tensor1d([0, 1]), 2)],
])("tf.%s is refused", async (op, draw) => {
  const refusal = createProgram(() => ({ outputs: { noise: draw() } }), {});
  await expect(refusal).rejects.toMatchObject({ code: "UNKEYED_RANDOM", message: expect.stringContaining(op) });
});

test("a large constant is not mistaken for a random draw", async () => {
  const { data } = floats([400_000]);
  const sums = await evaluate(({ x }) => tf.tensor1d(data as Float32Array).mul(x!), { x: vector([1]) });
  expect(sums.every((value, at) => value === data[at])).toBe(true);
});

test("productFlops counts each product that a run computes, once", async () => {
  await useBackend("wasm");
  const step: Step = (_, { a, b }) => ({ outputs: { first: a!.matMul(b!).exp(), again: a!.matMul(b!).relu() } });
  const inputs = { a: { shape: [3, 5] }, b: { shape: [5, 7] } };
  expect((await createProgram(step, { inputs })).productFlops).toBe(2 * 3 * 5 * 7);
});

test.each([true, false])("meanwhile may refill the inputs, but not use the program (compiled: %s)", async (compile) => {
  const program = await createProgram(({ total }, { x }) => ({ state: { total: total.add(x) } }), {
    state: { total: { shape: [1], data: Float32Array.of(0) } },
    inputs: { x: { shape: [1] } },
    compile,
  });
  const x = Float32Array.of(1);
  for (let step = 0; step < 3; step++) program.run({ x }, () => (x[0] *= 10));
  expect(() => program.run({ x }, () => program.run())).toThrow(expect.objectContaining({ code: "PROGRAM_BUSY" }));
  expect([...(await program.state()).total.data]).toEqual([1111]);
  program.dispose();
});
