import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { tensorKey, useBackend } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { isotropic } from "@shiftwise/variational";
import { expect, test } from "vitest";
import { runArms } from "../src/benchmarks/decoy-mnist.js";
import { pyroGuide } from "../src/benchmarks/decoy-plain-recipe.js";
import { bareLoop } from "../src/simd-peak.js";

const run = (line, env = {}) =>
  spawnSync(process.execPath, [join(import.meta.dirname, "../bin.js"), ...line.split(" ")], {
    encoding: "utf8",
    env: { ...process.env, SHIFTWISE_DATA: "", SHIFTWISE_PYTHON: "", ...env },
  });

test("list names the benchmarks, and another name is a usage error", () => {
  expect(run("list").stdout).toMatch(/^decoy-mnist .*^step-time /ms);
  expect(run("run nothing").status).toBe(2);
});

test.each([
  ["step-time", ["tableMs", "posteriorMs", "priorMs", "priorCompileMs", "priorGflops", "peakGflops"]],
  ["backends", ["wasmSmallMs", "wasmLargeMs", "cpuSmallMs", "cpuLargeMs"]],
  ["fit-time", ["helpSeconds", "fitSeconds"]],
  ["update-time", ["commandSeconds", "librarySeconds"]],
  ["predict-time", ["rowsPerSecond", "rowsPerProcessorSecond"]],
  ["serve", ["bundleKilobytes", "firstPredictionSeconds", "oneRowMs"]],
  ["boost-time", ["amountsSeconds", "amountsLoss", "classesSeconds", "classesLoss"]],
  ["shift-time", ["kernelMs", "choleskyMs", "sinkhornMs", "sharpSinkhornMs"]],
])("%s prints its figures as one object", (name, keys) => {
  const result = JSON.parse(run(`run ${name} --quick --json`).stdout);
  expect(result.name).toBe(name);
  for (const key of keys) expect(result.metrics[key]).toBeGreaterThan(0);
});

test.each(["decoy-mnist", "end-to-end", "knowledge-tables"])("without its data, %s says where to put it", (name) => {
  expect(run(`run ${name} --quick`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("SHIFTWISE_DATA"),
  });
});

test("a Python that cannot be run is a usage error that names the variable", () => {
  expect(run("run shift-time --quick", { SHIFTWISE_PYTHON: join(import.meta.dirname, "no-python") })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Set SHIFTWISE_PYTHON"),
  });
});

test("on generated images, knowledge wins back what the decoy costs", async () => {
  const random = randomStream(createKey(1));
  const side = 12;
  /** Noise in the 4 × 4 centre, where the pixel that the label names is brighter. */
  function images(rows) {
    const y = Int32Array.from({ length: rows }, () => random.integer(10));
    const data = new Float32Array(rows * side * side);
    y.forEach((label, row) => {
      for (let at = 0; at < 16; at++)
        data[(row * side + 4 + (at >> 2)) * side + 4 + (at & 3)] = 0.6 * random.uniform() + (at === label ? 0.4 : 0);
    });
    return { x: { rows, cols: side * side, data }, y, height: side, width: side };
  }
  const { metrics } = await runArms({ train: images(4000), test: images(1000) }, { seeds: 1, log: () => {} });
  expect(metrics.isotropic).toBeLessThan(metrics.clean - 0.2);
  expect(metrics.priorOnly).toBeGreaterThan(metrics.clean - 0.05);
  expect(metrics.priorAndConstraint).toBeGreaterThan(metrics.clean - 0.05);
  expect(metrics.plainRecipe).toBeGreaterThan(0);
});

test("the plain recipe's guide starts at a draw from the prior with scales of 0.1, and pays the whole KL", async () => {
  await useBackend();
  const layout = [{ name: "kernel0", shape: [2000], scale: 0.05 }];
  const inference = pyroGuide(0).bind({ layout, prior: isotropic({ scale: 10 }) });
  const params = inference.init(undefined, tensorKey(createKey(1)));
  const { loc, scale } = inference.toMember(params);
  const meanSquare = loc.square().mean().arraySync();
  expect(Math.sqrt(meanSquare) / 10).toBeCloseTo(1, 1);
  expect(scale.max().arraySync()).toBeCloseTo(0.1, 4);
  expect(inference.penalty(params).arraySync() / 2000).toBeCloseTo(Math.log(100) + (0.01 + meanSquare) / 200 - 0.5, 2);
});

test("the bare loop does the arithmetic that it is credited with", async () => {
  // With a factor of 1, the chains start from 2 to 9 and each turn adds 1.
  expect((await bareLoop(8))(100, 1)).toBe(44 + 8 * 100);
});
