import { useBackend } from "@shiftwise/backend";
import { expect, test } from "vitest";
import { fit, mlp, timeBackends } from "../src/index.js";

test("auto chooses by the network's size, from timings of the backends that start", async () => {
  const warnings: string[] = [];
  const measured = await timeBackends({
    backends: ["wasm", "webgl", "cpu"],
    seconds: 1e-6,
    large: { inputs: 20, hidden: [50, 50], batchSize: 64 },
    onWarning: ({ code }) => warnings.push(code),
  });
  // With their biases, 12-50-50-1 has 3,251 weights and 20-50-50-1 has 3,651.
  const sizes = { device: { kind: "cpu" }, small: { work: 3251 * 64 }, large: { work: 3651 * 64 } };
  expect(measured).toMatchObject(["wasm", "cpu"].map((backend) => ({ backend, ...sizes })));
  expect([warnings, await useBackend()]).toEqual([["BACKEND_UNAVAILABLE"], "wasm"]);

  // Made-up times, by which cpu wins from a work of 1,000.
  const timings = measured.map((timing, at) => ({
    ...timing,
    small: { work: 1, ms: [1, 1000][at]! },
    large: { work: 2000, ms: [2000, 1000][at]! },
  }));
  const chosenFor = async (width: number) => {
    const source = { x: [[0], [1]], y: [0, 1] };
    await fit({ source }, { network: mlp([width]), steps: 1, batchSize: 16, backend: "auto", timings });
    return useBackend();
  };
  expect([await chosenFor(30), await chosenFor(10)]).toEqual(["cpu", "wasm"]);
});
