import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { runAirfoil } from "../src/benchmarks/airfoil-conformal.js";
import { densityRatio, trueRatio } from "../src/benchmarks/density-ratio.js";

const settings = { quick: true, validate: false, log: () => {} };

test("the true ratio is that of the two densities, and every estimator is scored against it", async () => {
  const density = (x, mean, sd) => Math.exp(-(((x - mean) / sd) ** 2) / 2) / sd;
  const wanted = (density(1, 0.5, 0.8) * density(-2, 0, 0.8)) / (density(1, 0, 1) * density(-2, 0, 1));
  expect(trueRatio([1, -2])).toBeCloseTo(wanted, 12);
  const { metrics, estimators } = await densityRatio.run(settings);
  expect(Object.keys(estimators)).toHaveLength(5);
  expect(Object.values(metrics).every(Number.isFinite)).toBe(true);
  expect(metrics.correlation).toBeGreaterThan(0.7);
});

test("weights restore coverage where the shift leads to noisier rows", async () => {
  const random = randomStream(createKey(1));
  const rows = Array.from({ length: 1200 }, () => {
    const x = Array.from({ length: 5 }, () => 0.5 * random.normal());
    return { x, y: x[1] + Math.exp(x[4] - x[0]) * random.normal() };
  });
  const { metrics } = await runAirfoil(rows, { ...settings, seeds: 3 });
  expect(metrics.unweighted).toBeLessThan(0.83);
  expect(metrics.weighted).toBeGreaterThan(metrics.unweighted + 0.04);
  expect(Math.abs(metrics.oracle - 0.9)).toBeLessThan(0.04);
});
