import { type Tensor, type Tensors, useBackend } from "@shiftwise/backend";
import { createKey, type HostTensor, randomStream, sizeOf } from "@shiftwise/core";
import { expect } from "vitest";
import { createProgram, type ProgramOptions, type Step } from "../src/index.js";

export type HostTensors = Record<string, HostTensor>;

/** Uniform values between `low` and `high`. */
export function floats(shape: readonly number[], seed = 1, low = -2, high = 2): HostTensor {
  const random = randomStream(createKey(seed));
  return { shape, data: Float32Array.from({ length: sizeOf(shape) }, () => low + (high - low) * random.uniform()) };
}

export const vector = (values: ArrayLike<number>): HostTensor => ({
  shape: [values.length],
  data: Float32Array.from(values),
});

export const integers = (values: number[], shape = [values.length]): HostTensor => ({
  shape,
  data: Int32Array.from(values),
});

/** The state and the outputs after some steps. */
export async function runSteps(step: Step, options: ProgramOptions, steps = 1): Promise<HostTensors> {
  const program = await createProgram(step, { ...options, onWarning: ({ message }) => expect.fail(message) });
  expect(program.compiled).toBe(options.compile);
  for (let done = 0; done < steps; done++) program.run();
  const results = { ...(await program.state()), ...(await program.outputs()) };
  program.dispose();
  return results;
}

/** One compiled function of the given tensors. */
export async function evaluate(formula: (tensors: Tensors) => Tensor, state: HostTensors): Promise<HostTensor["data"]> {
  const { result } = await runSteps((tensors) => ({ outputs: { result: formula(tensors) } }), { state, compile: true });
  return result!.data;
}

/** The tolerance is absolute up to `floor`, and relative beyond. NaN and infinities must match exactly. */
export function expectClose(
  actual: ArrayLike<number>,
  wanted: ArrayLike<number>,
  tolerance: number,
  floor = 1,
  label = "",
): void {
  expect(actual.length, label).toBe(wanted.length);
  for (let at = 0; at < wanted.length; at++) {
    const [seen, value] = [actual[at]!, wanted[at]!];
    const close = Number.isFinite(value)
      ? Math.abs(seen - value) <= tolerance * Math.max(floor, Math.abs(value))
      : Object.is(seen, value);
    if (!close) expect.fail(`${label}[${at}] is ${seen}, not ${value}`);
  }
}

/** The reference is the `cpu` backend, which computes in float64 and does not hide NaN. */
export async function expectSameAsEager(
  step: Step,
  state: HostTensors,
  { steps = 1, tolerance = 2e-5 } = {},
): Promise<void> {
  await useBackend("cpu");
  const wanted = await runSteps(step, { state, compile: false }, steps);
  const actual = await runSteps(step, { state, compile: true }, steps);
  expect(Object.keys(actual)).toEqual(Object.keys(wanted));
  for (const [name, { shape, data }] of Object.entries(wanted)) {
    expect(actual[name]!.shape, name).toEqual(shape);
    expect(actual[name]!.data.constructor, name).toBe(data.constructor);
    expectClose(actual[name]!.data, data, data instanceof Int32Array ? 0 : tolerance, 1, name);
  }
}
