import { toRows } from "@shiftwise/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { classificationUncertainty, credibleSets } from "../src/index.js";
import reference from "./fixtures/uncertainty.json" with { type: "json" };
import { near } from "./near.js";

const distribution = fc
  .array(fc.nat(20), { minLength: 4, maxLength: 4 })
  .filter((counts) => counts.some(Boolean))
  .map((counts) => counts.map((count) => count / counts.reduce((a, b) => a + b)));

describe("classificationUncertainty", () => {
  test("matches SciPy", () => {
    const expected = reference.classification;
    const doubt = classificationUncertainty(expected.draws);
    expect([...doubt.maxProbability]).toEqual(near(expected.maxProbability));
    expect([...doubt.entropy]).toEqual(near(expected.entropy));
    expect([...doubt.mutualInformation]).toEqual(near(expected.mutualInformation));
    expect([...doubt.probabilityVariance]).toEqual(near(expected.softmaxVariance));
  });

  test("tells sure draws that disagree from unsure draws that agree", () => {
    const coin = [0.5, 0.5];
    const doubt = classificationUncertainty([
      [[1, 0], coin],
      [[0, 1], coin],
    ]);
    expect(toRows(doubt.probabilities)).toEqual([coin, coin]);
    expect([...doubt.expectedEntropy]).toEqual([0, Math.LN2]);
    expect([...doubt.mutualInformation]).toEqual([Math.LN2, 0]);
    expect([...doubt.probabilityVariance]).toEqual([0.25, 0]);
  });

  test("mutual information lies between 0 and the entropy, and is exactly 0 for equal draws", () => {
    const bounded = fc.property(fc.array(distribution, { minLength: 1 }), (rows) => {
      const { mutualInformation, entropy } = classificationUncertainty(rows.map((row) => [row]));
      expect(mutualInformation[0]).toBeGreaterThanOrEqual(0);
      expect(mutualInformation[0]).toBeLessThanOrEqual(entropy[0]!);
      expect(classificationUncertainty([rows, rows, rows]).mutualInformation.every((value) => value === 0)).toBe(true);
    });
    fc.assert(bounded, { seed: 1 });
  });

  test("takes float32 and no rows, and leaves its input alone", () => {
    const draws = [0.1, 0.7].map((p) => ({ rows: 1, cols: 2, data: Float32Array.of(p, 1 - p) }));
    const before = structuredClone(draws);
    expect(classificationUncertainty(draws).maxProbability[0]).toBeCloseTo(0.6, 6);
    expect(draws).toEqual(before);
    expect(classificationUncertainty([[]]).entropy).toHaveLength(0);
  });

  test.each<[RegExp, number[][][]]>([
    [/at least one/, []],
    [/draws\[1\] is 1 × 2 but draws\[0\] is 1 × 1/, [[[1]], [[1, 0]]]],
    [/draws\[0\] has -1 at \[0\]\[1\].*softmax/, [[[2, -1]]]],
    [/Row \[0\] of draws\[0\] sums to 0.7/, [[[0.7]]]],
    [/draws\[0\] has NaN/, [[[NaN, 1]]]],
  ])("refuses bad draws: %s", (message, draws) => {
    expect(() => classificationUncertainty(draws)).toThrow(message);
  });
});

describe("credibleSets", () => {
  test.each([
    [[0.1, 0.6, 0.3], 0.9, [1, 2]],
    [[0.1, 0.6, 0.3], 0.91, [1, 2, 0]],
    [[0.25, 0.25, 0.25, 0.25], 0.5, [0, 1]],
    [[0, 1], 1e-15, [1]],
    [[0.5, 0, 0.4999], 0.999999, [0, 2]],
  ])("%j at %d is %j", (probabilities, coverage, set) => {
    expect(credibleSets([probabilities], coverage)).toEqual([set]);
  });

  test("a set reaches the coverage, and would not without its last class", () => {
    const smallest = fc.property(distribution, fc.double({ min: 0.01, max: 0.99, noNaN: true }), (row, coverage) => {
      const chances = credibleSets([row], coverage)[0]!.map((index) => row[index]!);
      const covered = chances.reduce((a, b) => a + b);
      expect(chances).toEqual(row.toSorted((a, b) => b - a).slice(0, chances.length));
      expect(covered).toBeGreaterThan(coverage - 1e-9);
      expect(covered - chances.at(-1)!).toBeLessThan(coverage);
    });
    fc.assert(smallest, { seed: 1 });
  });

  test("refuses a percentage", () => {
    expect(() => credibleSets([[1]], 90)).toThrow(/coverage is 90/);
  });
});
