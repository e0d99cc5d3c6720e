import { createKey, randomStream, toMatrix } from "@shiftwise/core";
import { expect, test } from "vitest";
import { runSets, splitOf } from "../src/benchmarks/uci-regression.js";

const NOISE = 2;
const random = randomStream(createKey(1));
const inputs = Array.from({ length: 600 }, () => 500 + 100 * random.normal());
const set = {
  x: toMatrix(inputs),
  y: Float64Array.from(inputs, (input) => input / 10 + NOISE * random.normal()),
  testRows: [Array.from({ length: 200 }, (_, row) => 3 * row)],
};

test("test rows reach neither training nor validation", () => {
  const spoil = (value, row) => (row % 3 === 0 ? 1e6 : value);
  const spoiled = { ...set, x: toMatrix(inputs.map(spoil)), y: set.y.map(spoil) };
  expect(splitOf(spoiled, 0, true)).toEqual(splitOf(set, 0, true));
  expect(splitOf(spoiled, 0, false).train).toEqual(splitOf(set, 0, false).train);
  const { train, scored } = splitOf(set, 0, true);
  expect([train.y.length, new Set([...train.y, ...scored.y]).size]).toEqual([360, 400]);
});

test("on a noisy line, every posterior scores as the true model would, in the label's units", async () => {
  const { metrics, posteriors } = await runSets({ line: set }, { quick: true, validate: false, log: () => {} });
  expect(metrics.lineRmse).toBe(posteriors.ensemble.line.rmse);
  expect(Object.keys(posteriors)).toHaveLength(8);
  for (const { line } of Object.values(posteriors)) {
    expect(Math.abs(line.rmse - NOISE)).toBeLessThan(0.35);
    expect(Math.abs(line.logLik + Math.log(NOISE * Math.sqrt(2 * Math.PI * Math.E)))).toBeLessThan(0.3);
    expect(line.coverage).toBeGreaterThan(0.75);
  }
});
