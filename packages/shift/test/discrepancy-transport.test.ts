import { createKey, randomStream, toMatrix, toRows } from "@shiftwise/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sinkhorn, slicedWasserstein, wasserstein } from "../src/discrepancy/index.js";
import { exactPlan } from "../src/discrepancy/transport/exact.js";
import { sinkhornPlan } from "../src/discrepancy/transport/sinkhorn.js";
import reference from "./fixtures/discrepancy.json";

const rows = { source: reference.sourceRows, target: reference.targetRows };
const both = (map, { source, target } = rows) => ({ source: source.map(map), target: target.map(map) });
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("the exact distances match POT, in any units", () => {
  expect(wasserstein(rows)).toBeCloseTo(reference.wasserstein1, 12);
  expect(wasserstein(rows, { order: 2 })).toBeCloseTo(reference.wasserstein2, 12);
  expect(wasserstein(both(([x]) => x))).toBeCloseTo(reference.firstColumn.wasserstein1, 12);
  expect(wasserstein(both(([x, y]) => [x * 1e200, y * 1e200])) / 1e200).toBeCloseTo(reference.wasserstein1, 12);
});

test("the general solver agrees with matching quantiles on a line", () => {
  const values = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 25 });
  fc.assert(
    fc.property(values, values, fc.constantFrom(1, 2), (source, target, order) => {
      const onPlane = wasserstein(
        both((x) => [x, 0], { source, target }),
        { order },
      );
      expect(onPlane).toBeCloseTo(wasserstein({ source, target }, { order }), 6);
    }),
    { seed: 1 },
  );
});

test("Sinkhorn matches POT", () => {
  const found = sinkhorn(rows, { epsilon: reference.epsilon, tolerance: 1e-10 });
  expect(found).toMatchObject({ converged: true, rows: { source: 30, target: 25 } });
  expect(found.value).toBeCloseTo(reference.sinkhornCost, 7);
});

test("Sinkhorn survives costs whose exponentials underflow, and says when it stopped early", () => {
  const far = { ...rows, target: rows.target.map(([x, y]) => [x + 1000, y]) };
  expect(sinkhorn(far, { epsilon: 0.01 }).value).toBeCloseTo(wasserstein(far), 2);
  expect(sinkhorn(rows, { epsilon: 0.001, iterations: 3 }).converged).toBe(false);
  expect(sinkhorn({ source: [1, 1], target: [1] })).toMatchObject({ value: 0, converged: true });
});

test("both plans keep unequal and empty masses, and agree as ε falls", () => {
  const { normal } = randomStream(createKey(2));
  const costs = toMatrix(Array.from({ length: 4 }, () => Array.from({ length: 3 }, normal)));
  const masses = { source: [1, 0, 3, 6], target: [0.25, 0.75, 0] };
  const plans = [exactPlan(costs, { masses }), sinkhornPlan(costs, { masses, epsilon: 0.01, tolerance: 1e-9 })];
  for (const plan of plans.map(({ plan }) => toRows(plan))) {
    masses.source.forEach((mass, row) => expect(sum(plan[row])).toBeCloseTo(mass / 10, 7));
    masses.target.forEach((mass, col) => expect(sum(plan.map((row) => row[col]))).toBeCloseTo(mass, 7));
  }
  expect(plans[1].cost).toBeCloseTo(plans[0].cost, 3);
  expect(() => exactPlan(costs, { masses: { source: [1] } })).toThrow(/masses.source/);
});

test("slicing a translation gives its mean projection", () => {
  const moved = { source: rows.source, target: rows.source.map(([x, y]) => [x + 3, y + 4]) };
  expect(slicedWasserstein(moved, { directions: 5000 }) / 5).toBeCloseTo(2 / Math.PI, 1.5);
  expect(slicedWasserstein(moved, { directions: 5000, order: 2 }) / 5).toBeCloseTo(Math.SQRT1_2, 1.5);
});

test("large samples are refused or cut, as stated", () => {
  const large = { ...rows, source: Array.from({ length: 501 }, (_, at) => [at, 0]) };
  expect(() => wasserstein(large)).toThrow(/501, and the limit is 500/);
  expect(sinkhorn(large, { maxRows: 40 }).rows).toEqual({ source: 40, target: 25 });
});

test("Sinkhorn converges at its defaults on a sample and itself", () => {
  const { normal } = randomStream(createKey(1));
  const values = Array.from({ length: 500 }, () => normal());
  const { converged, value, epsilon } = sinkhorn({ source: values, target: values });
  expect(converged).toBe(true);
  // The plan spreads each point's mass as exp(−|d| / ε), whose mean distance is ε.
  expect(value / epsilon).toBeCloseTo(1, 0.5);
}, 30_000);
