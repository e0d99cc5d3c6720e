import { tf, useBackend } from "@shiftwise/backend";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { createProgram } from "../src/index.js";
import { evaluate, vector } from "./harness.js";

beforeAll(() => useBackend("wasm"));
afterEach(() => vi.restoreAllMocks());

const state = { x: vector([1, 2, 3]) };

test("steps that differ only in their numbers share a module, and keep their own results", async () => {
  const { Module } = WebAssembly;
  const compile = vi.spyOn(WebAssembly, "Module").mockImplementation(function (bytes) {
    return new Module(bytes);
  });
  const line = async (slope: number, offsets: number[]) => [
    ...(await evaluate(({ x }) => x!.mul(slope).add(tf.tensor1d(offsets)), state)),
  ];
  expect(await line(3, [1, 2, 3])).toEqual([4, 8, 12]);
  expect(await line(-5, [30, 20, 10])).toEqual([25, 10, -5]);
  expect(compile).toHaveBeenCalledOnce();
});

test("zeros of either sign and NaN are told apart", async () => {
  const results = [];
  for (const bound of [0, -0, NaN, -1]) results.push((await evaluate(({ x }) => x!.minimum(bound), state))[0]);
  expect(results).toEqual([0, -0, NaN, -1]);
});

test("a step compiles where only promises may", async () => {
  for (const name of ["Module", "Instance"] as const)
    vi.spyOn(WebAssembly, name).mockImplementation(function () {
      throw new RangeError("Disallowed on the main thread.");
    });
  expect([...(await evaluate(({ x }) => x!.square(), state))]).toEqual([1, 4, 9]);
});

test("a step that the engine refuses runs eagerly", async () => {
  vi.spyOn(WebAssembly, "Module").mockImplementation(function () {
    throw new Error("No SIMD.");
  });
  vi.spyOn(WebAssembly, "compile").mockRejectedValue(new Error("No SIMD."));
  const onWarning = vi.fn();
  const program = await createProgram(({ x }) => ({ state: { x: x!.neg() } }), { state, onWarning });
  expect(program.compiled).toBe(false);
  expect(onWarning.mock.calls).toMatchObject([[{ code: "JIT_FALLBACK" }]]);
});
