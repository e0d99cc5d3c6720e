import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import {
  discreteJensenShannon,
  discreteTotalVariation,
  hDivergence,
  jensenShannon,
  jointError,
  linearDiscrepancy,
  sourceGuidedDiscrepancy,
  totalVariation,
} from "../src/discrepancy/index.js";

function cloud(seed, length, [dx, dy] = [0, 0], spread = 1) {
  const { normal } = randomStream(createKey(seed));
  return Array.from({ length }, () => [dx + spread * normal(), dy + spread * normal()]);
}
const labelled = (x, rule = ([first]) => first > 0) => ({ x, y: x.map((row) => Number(rule(row))) });
const linear = { kind: "linear" };

test("discrete divergences match their closed forms", () => {
  const half = { source: [2, 2, 0], target: [0, 0.5, 0.5] };
  const apart = { source: [1, 0], target: [0, 1] };
  for (const measure of [discreteTotalVariation, discreteJensenShannon])
    expect([half, apart, { source: [1, 3], target: [2, 6] }].map((masses) => measure(masses))).toEqual([0.5, 1, 0]);
  expect(discreteJensenShannon({ source: [1, 0], target: [1, 1] })).toBeCloseTo(1.5 - 0.75 * Math.log2(3), 12);
});

test("a classifier recovers the divergences of normals two deviations apart, at unequal sizes", () => {
  const samples = { source: cloud(1, 2400), target: cloud(2, 800, [2, 0]) };
  // 2Φ(1) − 1, and the information in a sign sent through unit normal noise.
  expect(totalVariation(samples, linear)).toBeCloseTo(0.6827, 1);
  expect(hDivergence(samples, linear) / 2).toBeCloseTo(0.6827, 1);
  expect(jensenShannon(samples, linear)).toBeCloseTo(0.4859, 1);
});

test("the H-divergence depends on the class, and is near 0 without a shift", () => {
  const wider = { source: cloud(1, 500), target: cloud(2, 500, [0, 0], 3) };
  expect(hDivergence(wider, linear)).toBeLessThan(0.5);
  expect(hDivergence(wider, { kind: "trees" })).toBeGreaterThan(1.1);
  const same = { source: cloud(1, 500), target: cloud(2, 500) };
  expect(hDivergence(same)).toBeLessThan(0.2);
  expect(jensenShannon(same)).toBeLessThan(0.01);
});

test("the linear discrepancy is the largest gap in loss over pairs of models", () => {
  const samples = { source: cloud(1, 40), target: cloud(2, 30, [1, -0.5], 0.5) };
  const gaps = Array.from({ length: 3142 }, (_, step) => {
    // The models w and −w, each of length 1.5.
    const [a, b] = [3 * Math.cos(step / 1000), 3 * Math.sin(step / 1000)];
    const loss = (rows) => rows.reduce((total, [x, y]) => total + (a * x + b * y) ** 2, 0) / rows.length;
    return Math.abs(loss(samples.source) - loss(samples.target));
  });
  expect(linearDiscrepancy(samples, { norm: 1.5, intercept: false })).toBeCloseTo(Math.max(...gaps), 4);
  expect(linearDiscrepancy({ source: [1], target: [-1] }, { intercept: false })).toBe(0);
  expect(linearDiscrepancy({ source: [1], target: [-1] })).toBeCloseTo(8, 12);
});

test("source-guided discrepancy discounts a shift that leaves the classes apart", () => {
  const classes = (seed, gap, dy) => [...cloud(seed, 200, [-gap, dy]), ...cloud(seed + 1, 200, [gap, dy])];
  const source = labelled(classes(1, 10, 0));
  const along = classes(3, 10, 4);
  expect(hDivergence({ source: source.x, target: along }, linear) / 2).toBeGreaterThan(0.9);
  expect(sourceGuidedDiscrepancy({ source, target: { x: along } }, linear)).toBeLessThan(0.6);
  expect(sourceGuidedDiscrepancy({ source, target: { x: classes(3, 10, 0) } }, linear)).toBeLessThan(0.1);
  // A boundary in the gap between the source's classes can pass on either side of this target.
  expect(sourceGuidedDiscrepancy({ source, target: { x: cloud(5, 400, [4, 0], 0.5) } }, linear)).toBeGreaterThan(0.9);
});

test("the joint error is near 0 under one rule and near 1 under opposite rules", () => {
  const [source, x] = [labelled(cloud(1, 600)), cloud(2, 200)];
  expect(jointError({ source, target: labelled(x) }, linear).value).toBeLessThan(0.05);
  expect(jointError({ source, target: labelled(x, ([first]) => first < 0) }, linear).value).toBeCloseTo(1, 0.7);
  expect(() => jointError({ source, target: { x } })).toThrow(/target.y is missing/);
  expect(() => sourceGuidedDiscrepancy({ source, target: x })).toThrow(/target.x is missing/);
  expect(() => sourceGuidedDiscrepancy({ source: { x, y: x.map(() => 2) }, target: { x } })).toThrow(/source.y/);
});
