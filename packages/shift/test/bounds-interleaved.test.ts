import { createKey, randomStream } from "@shiftwise/core";
import { interleaved } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import {
  hDivergence,
  hDivergenceBound,
  jointError,
  kolmogorovSmirnov,
  mmdTest,
  wasserstein,
  weightRatio,
} from "../src/discrepancy/index.js";
import { fitClassifier } from "../src/classifier/index.js";

test("a small discrepancy does not make adaptation possible", () => {
  const { source, target, truth } = interleaved({ points: 50, rows: 500, seed: 1 });
  const samples = { source: source.x, target: target.x };
  const linear = { kind: "linear" };

  const divergence = hDivergence(samples, linear);
  expect(divergence).toBeLessThan(0.1);
  expect(wasserstein(samples)).toBeCloseTo(truth.spacing, 6);
  expect(kolmogorovSmirnov(samples).statistic).toBeCloseTo(truth.discrepancy, 12);
  expect(mmdTest(samples, { permutations: 99 }).pValue).toBeGreaterThan(0.3);

  // Yet a model that is perfect on the source is wrong all over the target.
  const model = fitClassifier(source, linear);
  const risk = ({ x, y }) => {
    const { data } = model.probabilities(x);
    return y.filter((label, row) => data[2 * row + label] < 0.5).length / y.length;
  };
  expect([risk(source), risk(target)]).toEqual([0, 1]);

  // The bound promises nothing without target labels, and with them it shows why.
  const evidence = { sourceRisk: 0, hDivergence: divergence };
  expect(hDivergenceBound(evidence).knownPart).toBeLessThan(0.05);
  expect(hDivergenceBound(evidence).bound).toBeNull();
  expect(jointError({ source, target }, linear).value).toBeGreaterThan(0.95);
  const exact = { sourceRisk: 0, hDivergence: 2 * truth.discrepancy, jointError: truth.jointError };
  expect(hDivergenceBound(exact)).toMatchObject({ bound: 1, vacuous: true });
});

test("the weight ratio sees interleaved points that repeat, and is not fooled by many columns", () => {
  const { source, target } = interleaved({ points: 20, rows: 500, seed: 1 });
  expect(weightRatio({ source: source.x, target: target.x }).value).toBe(0);
  const { normal } = randomStream(createKey(3));
  const draw = () => Array.from({ length: 200 }, () => Array.from({ length: 20 }, () => normal()));
  const found = Array.from({ length: 20 }, () => weightRatio({ source: draw(), target: draw() }));
  expect(found.filter(({ value }) => value < 1).length).toBeLessThanOrEqual(2);
  expect(found[0].leastSeen).toBeLessThan(0.6);
});

test.each(["linear", "trees"])("the joint error of %s is never above the best constant's", (kind) => {
  for (const seed of [1, 2, 3]) {
    const { source, target } = interleaved({ points: 200, rows: 200, seed });
    const ones = [source, target].reduce((sum, { y }) => sum + y.filter(Boolean).length / y.length, 0);
    expect(jointError({ source, target }, { kind }).value).toBeLessThanOrEqual(Math.min(ones, 2 - ones) + 1e-12);
  }
});
