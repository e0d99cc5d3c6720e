import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Warning } from "@shiftwise/core";
import fc from "fast-check";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { gpuNamed } from "../src/device.js";
import { activeDevice, type BackendName, type BackendTiming, type Device, tf, useBackend } from "../src/index.js";
import { fasterThanWasm } from "../src/timings.js";

const scratch = mkdtempSync(path.join(tmpdir(), "shiftwise-timings-"));
const GPU: Device = { name: "a card", kind: "gpu" };
let processor: Device;
beforeAll(async () => {
  await useBackend("wasm");
  processor = activeDevice();
});
afterEach(() => vi.unstubAllEnvs());
afterAll(() => rmSync(scratch, { recursive: true }));

const timing = (backend: BackendName, small: number, large: number, device = processor): BackendTiming => {
  return { backend, device, small: { work: 100, ms: small }, large: { work: 1100, ms: large } };
};
const wasm = () => timing("wasm", 1, 101);

async function choose(work: number, timings?: BackendTiming[]) {
  const warnings: Warning[] = [];
  const backend = await useBackend("auto", { work, timings, onWarning: (warning) => warnings.push(warning) });
  expect(tf.getBackend()).toBe(backend);
  return [backend, ...warnings.map(({ message }) => message)];
}

function save(text: string): void {
  writeFileSync(path.join(scratch, "timings.json"), text);
  vi.stubEnv("SHIFTWISE_TIMINGS", path.join(scratch, "timings.json"));
}

test("the choice turns where the two lines cross", async () => {
  // 1 + 0.1 w = 19 + 0.01 w at w = 200, which is a work of 300.
  const timings = [wasm(), timing("cpu", 19, 29)];
  for (const work of [0, 299]) expect(await choose(work, timings)).toEqual(["wasm"]);
  for (const work of [301, 1e12]) expect(await choose(work, timings)).toEqual(["cpu"]);
});

test("a real GPU ranks by its speed, and a software one never does", () => {
  const ms = fc.double({ min: 1e-3, max: 0.9, noNaN: true });
  const ranks = fc.property(ms, ms, fc.nat(), (small, large, work) => {
    const software = timing("webgl", small, large, { name: "llvmpipe", kind: "software-gpu" });
    const ranked = fasterThanWasm([wasm(), software, timing("node", 0.9, 9), timing("webgpu", 0.5, 1, GPU)], work);
    expect(ranked.map(({ backend }) => backend)).toEqual(["webgpu", "node"]);
  });
  fc.assert(ranks, { seed: 1 });
});

test("a software GPU is known by its name or its flag", () => {
  for (const name of ["mesa llvmpipe", "ANGLE (Google, SwiftShader Device)", "Microsoft Basic Render Driver"])
    expect(gpuNamed(name).kind).toBe("software-gpu");
  expect([gpuNamed("", true).kind, gpuNamed("nvidia ampere").kind]).toEqual(["software-gpu", "gpu"]);
});

test("a backend that is absent, or was timed on another device, is passed over", async () => {
  const timings = [wasm(), timing("webgl", 0.1, 1, GPU), timing("cpu", 0.5, 2, { name: "other", kind: "cpu" })];
  expect(await choose(500, timings)).toEqual([
    "wasm",
    expect.stringMatching(/"webgl" was timed, but does not start/),
    expect.stringMatching(/"cpu" was timed on another device/),
  ]);
});

test.runIf(process.env.SHIFTWISE_WEBGPU)("timings that call a software GPU real are not believed", async () => {
  await useBackend("webgpu");
  const timings = [wasm(), timing("webgpu", 0.1, 1, { ...activeDevice(), kind: "gpu" })];
  expect(await choose(500, timings)).toEqual(["wasm", expect.stringMatching(/this software-gpu/)]);
});

test("timings come from SHIFTWISE_TIMINGS, and without any the choice is wasm", async () => {
  vi.stubEnv("SHIFTWISE_TIMINGS", "");
  expect(await choose(500)).toEqual(["wasm", expect.stringMatching(/no timings.*shiftwise-bench run backends/)]);
  save(JSON.stringify({ timings: [wasm(), timing("cpu", 0.5, 2)] }));
  expect(await choose(500)).toEqual(["cpu"]);
});

test.each([
  ["text", () => "fast"],
  ["null", () => "null"],
  ["no wasm", () => JSON.stringify({ timings: [timing("cpu", 1, 2)] })],
  ["a negative time", () => JSON.stringify({ timings: [wasm(), timing("cpu", -1, 2)] })],
])("a file with %s is refused by name", async (_, text) => {
  save(text());
  await expect(choose(1)).rejects.toThrow(/timings\.json, which SHIFTWISE_TIMINGS names.*shiftwise-bench/);
});
