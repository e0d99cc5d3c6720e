import { createKey } from "@shiftwise/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { acquisitionScores, sampleBatch, selectBatch } from "../src/index.js";
import reference from "./fixtures/uncertainty.json" with { type: "json" };
import { near } from "./near.js";
import { mean } from "./random.js";

describe("acquisitionScores", () => {
  test("matches SciPy", () => {
    const { draws, entropy, mutualInformation } = reference.classification;
    expect([...acquisitionScores(draws, "entropy")]).toEqual(near(entropy));
    expect([...acquisitionScores(draws, "mutual-information")]).toEqual(near(mutualInformation));
  });

  test("the margin is highest where the two likeliest classes tie", () => {
    const draw = [
      [0.5, 0, 0.5],
      [0.2, 0.5, 0.3],
      [0, 0, 1],
    ];
    expect([...acquisitionScores([draw], "margin")]).toEqual(near([1, 0.8, 0]));
  });

  test("refuses an unknown rule, and mutual information from one draw", () => {
    expect(() => acquisitionScores([[[1, 0]]], "bald" as never)).toThrow(/rule is bald/);
    expect(() => acquisitionScores([[[1, 0]]], "mutual-information")).toThrow(/one draw/);
  });
});

describe("selectBatch", () => {
  test("without features, or with constant ones, takes the highest scores", () => {
    expect(selectBatch([1, 3, -2, 3], { count: 3 })).toEqual([1, 3, 0]);
    expect(selectBatch([1, 3], { count: 9, features: [[5], [5]] })).toEqual([1, 0]);
    expect(selectBatch([], { count: 1, features: [] })).toEqual([]);
  });

  test("passes over near-duplicates", () => {
    expect(selectBatch([9, 8.9, 8.8, 5, 4, 0], { count: 3, features: [0, 0.01, 0.02, 5, -5, 9] })).toEqual([0, 3, 4]);
  });

  test("spreads out when the scores say nothing", () => {
    expect(selectBatch([1, 1, 1, 1], { count: 2, features: [0, 0.1, 0.2, 9] })).toEqual([0, 3]);
  });

  test("starts at the top, takes no copy while another row is left, and ignores units", () => {
    const pool = fc.array(fc.tuple(fc.nat(9), fc.nat(5)), { minLength: 1, maxLength: 30 });
    const property = fc.property(pool, (rows) => {
      const [scores, features] = [rows.map(([score]) => score), rows.map(([, place]) => place)];
      const count = rows.length;
      const chosen = selectBatch(scores, { count, features });
      expect(new Set(chosen).size).toBe(count);
      expect(scores[chosen[0]!]).toBe(Math.max(...scores));
      const places = new Set(features).size;
      expect(new Set(chosen.slice(0, places).map((row) => features[row])).size).toBe(places);
      const rescaled = scores.map((score) => 8 * score - 100);
      expect(selectBatch(rescaled, { count, features: features.map((place) => place / 64) })).toEqual(chosen);
    });
    fc.assert(property, { seed: 1 });
  });

  test("refuses bad input", () => {
    expect(() => selectBatch([1], { count: 0 })).toThrow(/count is 0/);
    expect(() => selectBatch([1], { count: 1, features: [1, 2] })).toThrow(/features has 2 rows but scores has 1/);
  });
});

test("sampleBatch draws in proportion to the scores", () => {
  const batches = Array.from({ length: 2000 }, (_, seed) => sampleBatch([1, 0, 3], { count: 3, key: createKey(seed) }));
  expect(mean(batches.map(([first]) => first === 2))).toBeCloseTo(0.75, 1.3);
  expect(batches.every((batch) => batch[2] === 1)).toBe(true);
  expect(() => sampleBatch([-1], { count: 1, key: createKey(1) })).toThrow(/scores has -1/);
});
