import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { runRows } from "../src/benchmarks/prior-rows.js";
import { runTransfer } from "../src/benchmarks/prior-transfer.js";

const SIDE = 12;
const random = randomStream(createKey(2));

/** Inside the frame, each of ten pixels stands for one label, and is lit more brightly under it. */
function images(rows) {
  const y = Int32Array.from({ length: rows }, () => random.integer(10));
  const data = Float32Array.from({ length: rows * SIDE * SIDE }, (_, at) => {
    const [line, column] = [(Math.floor(at / SIDE) % SIDE) - 4, (at % SIDE) - 4];
    if (Math.min(line, column) < 0 || Math.max(line, column) > 3) return 0;
    return 0.6 * random.uniform() + (4 * line + column === y[Math.floor(at / SIDE ** 2)] ? 0.4 : 0);
  });
  return { x: { rows, cols: SIDE * SIDE, data }, y, height: SIDE, width: SIDE };
}

// Without a test set, which validation must never touch.
const data = { train: images(6000), test: undefined };
const settings = { quick: false, validate: true, seeds: 1, log: () => {} };
const stages = { gain: 1, priorSteps: 400, learningRate: 0.03, klWeight: 0.1 };

test("on generated images, a moved prior keeps the decoy out, but only if slopes are matched", async () => {
  const recipe = { ...stages, oldWidth: 16, width: 24, priorTau: 1e-5, transferSteps: 400, epochs: 25 };
  const { metrics, arms } = await runTransfer(data, settings, recipe);
  expect(metrics.gain).toBe(metrics.mmd - metrics.isotropic);
  expect(metrics.gain).toBeGreaterThan(0.1);
  expect(metrics.firstLayer).toBeGreaterThan(metrics.relearned - 0.07);
  expect(metrics.outputsOnly).toBeLessThan(metrics.mmd - 0.1);
  expect(arms.mmd.logLoss).toBeLessThan(arms.isotropic.logLoss);
  expect(arms.mmd.calibrationError).toBeLessThan(arms.isotropic.calibrationError);
});

test("on generated images, a prior from any rows beats none", async () => {
  const recipe = {
    ...stages,
    labelled: 300,
    width: 16,
    tauPerRow: 2e-9,
    steps: 200,
    priorSteps: 200,
    isotropicKlWeight: 0.1,
  };
  const { isotropic, ...learned } = (await runRows(data, settings, recipe)).metrics;
  expect(Object.keys(learned)).toEqual(["same", "split", "separate", "extra"]);
  expect(Math.min(...Object.values(learned))).toBeGreaterThan(isotropic + 0.05);
});
