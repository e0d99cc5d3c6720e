import fc from "fast-check";
import { expect, test } from "vitest";
import {
  discreteJensenShannon,
  discreteTotalVariation,
  discreteWeightRatio,
  hDivergenceBound,
  linearDiscrepancy,
  mansourBound,
  necessaryRows,
  shenBound,
  sufficientRows,
  totalVariationBound,
  weightRatio,
  zhaoBound,
} from "../src/discrepancy/index.js";

const codes = ({ warnings }) => warnings.map(({ code }) => code);
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("an unknown joint error stays unknown, through JSON too", () => {
  const found = JSON.parse(JSON.stringify(hDivergenceBound({ sourceRisk: 0.125, hDivergence: 0.5 })));
  expect(found).toMatchObject({
    bound: null,
    knownPart: 0.375,
    vacuous: false,
    terms: { jointError: { value: null } },
  });
  expect(codes(found)).toContain("UNKNOWN_TERM");
  expect(hDivergenceBound({ sourceRisk: 0.125, hDivergence: 0.5, jointError: 0 }).bound).toBe(0.375);
});

test("finite-sample parts follow their formulas, and can make a bound vacuous", () => {
  const sizes = { sourceRisk: 0.1, heldOutRows: 200, rows: { source: 400, target: 100 }, delta: 0.1 };
  const rademacher = { source: 0.01, target: 0.02 };
  const benDavid = hDivergenceBound({ ...sizes, hDivergence: 0.2, vcDimension: 3 });
  expect(benDavid.terms.sourceRisk.finiteSample).toBeCloseTo(Math.sqrt(Math.log(20) / 400), 12);
  expect(benDavid.terms.discrepancy.finiteSample).toBeCloseTo(Math.sqrt(6 * Math.log(200) + Math.log(40)) / 5, 12);
  expect(benDavid.vacuous).toBe(true);
  expect(codes(benDavid)).toContain("VACUOUS_BOUND");
  const mansour = mansourBound({ ...sizes, rademacher, discrepancy: 0.1, loss: "squared", maxLoss: 1 });
  const deviation = Math.sqrt(Math.log(80) / 800) + Math.sqrt(Math.log(80) / 200);
  expect(mansour.terms.discrepancy.finiteSample).toBeCloseTo(8 * 0.03 + 3 * deviation, 12);
  const shen = shenBound({ ...sizes, rademacher, wasserstein: 0.1, lipschitz: 3, diameter: 2 });
  expect(shen.terms.discrepancy.value).toBeCloseTo(0.6, 12);
  expect(shen.terms.discrepancy.finiteSample).toBeCloseTo(6 * (0.06 + 2 * Math.sqrt(18 * Math.log(80)) * 0.15), 12);
});

test("the total variation bound and Zhao's floor hold on any finite problem", () => {
  const bit = fc.integer({ min: 0, max: 1 });
  const mass = fc.integer({ min: 1, max: 100 });
  const point = fc.record({ masses: fc.tuple(mass, mass), labels: fc.tuple(bit, bit), guess: bit });
  fc.assert(
    fc.property(fc.array(point, { minLength: 1, maxLength: 4 }), (points) => {
      const chance = (side, holds) =>
        sum(points.filter(holds).map(({ masses }) => masses[side])) / sum(points.map(({ masses }) => masses[side]));
      const each = (make) => ({ source: make(0), target: make(1) });
      const risk = each((side) => chance(side, ({ labels, guess }) => labels[side] !== guess));
      const gap = each((side) => chance(side, ({ labels }) => labels[0] !== labels[1]));
      const masses = each((side) => points.map((one) => one.masses[side]));
      const shares = each((side) => [0, 1].map((label) => chance(side, ({ labels }) => labels[side] === label)));
      const upper = totalVariationBound({
        sourceRisk: risk.source,
        totalVariation: discreteTotalVariation(masses),
        labellingGap: Math.min(gap.source, gap.target),
      });
      expect(risk.target).toBeLessThanOrEqual(upper.bound + 1e-12);
      const lower = zhaoBound({ labels: discreteJensenShannon(shares), features: discreteJensenShannon(masses) });
      expect(risk.source + risk.target).toBeGreaterThanOrEqual(lower.bound - 1e-12);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("Mansour's bound holds under squared loss, where the plain sum would not", () => {
  // At x = 1 in both domains, the model says 1, the source's label is 0 and the target's is −1: the risk is 4.
  const discrepancy = linearDiscrepancy({ source: [1], target: [1] });
  const evidence = { sourceRisk: 1, discrepancy, bestTargetRisk: 0, bestModelsGap: 1, maxLoss: 9 };
  expect(mansourBound({ ...evidence, loss: "squared" }).bound).toBe(4);
  expect(mansourBound({ ...evidence, loss: "absolute" }).bound).toBe(2);
});

test("Zhao's floor is 0 once the features differ more than the labels", () => {
  expect(zhaoBound({ labels: 1, features: 0.25 })).toMatchObject({ bound: 0.125, vacuous: false });
  expect(zhaoBound({ labels: 0.25, features: 1 })).toMatchObject({ bound: 0, vacuous: true });
  expect(zhaoBound({ features: 0.1 }).bound).toBeNull();
});

test("the weight ratio finds where the source is thinnest", () => {
  expect(discreteWeightRatio({ source: [1, 1, 2], target: [1, 1, 0] })).toBe(0.5);
  const grid = (length, width) => Array.from({ length }, (_, at) => [7, (width * (at + 0.5)) / length]);
  expect(weightRatio({ source: grid(4000, 4), target: grid(1000, 1) })).toMatchObject({ value: 0.25, column: 1 });
  const uncovered = weightRatio({ source: grid(100, 1), target: grid(100, 4) });
  expect(uncovered.value).toBe(0);
  expect(uncovered.above).toBeGreaterThan(1);
});

test("sample sizes follow Ben-David and Urner", () => {
  const goal = { epsilon: 0.125, delta: 0.25 };
  expect(necessaryRows({ ...goal, points: 1e6 })).toBe(500);
  expect(necessaryRows({ ...goal, dimensions: 6, lipschitz: 9 })).toBe(500);
  expect(necessaryRows({ epsilon: 0.3, delta: 0.3, dimensions: 1000, lipschitz: 9 })).toBe(0);
  const problem = { epsilon: 0.1, delta: 0.05, vcDimension: 3, weightRatio: 0.5 };
  expect(sufficientRows({ ...problem, points: 256 })).toEqual({ source: 560, target: 49_355 });
  expect(sufficientRows({ ...problem, dimensions: 4, margin: 0.5 }).target).toBe(49_355);
  expect(sufficientRows({ ...problem, points: 256, weightRatio: 0 }).source).toBe(Infinity);
});

test.each([{ sourceRisk: NaN }, { sourceRisk: 1.5 }, { hDivergence: 3 }, { jointError: -1 }, { delta: 0 }])(
  "refuses %j by name",
  (bad) => expect(() => hDivergenceBound({ sourceRisk: 0, hDivergence: 0, ...bad })).toThrow(Object.keys(bad)[0]),
);
