import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  auroc,
  averagePrecision,
  brierScore,
  classificationUncertainty,
  credibleInterval,
  crps,
} from "../src/index.js";
import { intervalCoverage, intervalScore, logLoss, riskCoverageCurve, setCoverage } from "../src/index.js";
import reference from "./fixtures/uncertainty.json" with { type: "json" };
import { near } from "./near.js";
import { draws, mean } from "./random.js";

describe("scores of classes", () => {
  test("match scikit-learn", () => {
    const expected = reference.classification;
    const { probabilities } = classificationUncertainty(expected.draws);
    expect(logLoss(probabilities, expected.labels)).toBeCloseTo(expected.logLoss, 12);
    expect(brierScore(probabilities, expected.labels)).toBeCloseTo(expected.brier, 12);
  });

  test("stay finite for a sure mistake", () => {
    expect(logLoss([[1, 0]], [1])).toBeCloseTo(52 * Math.LN2, 10);
    expect(brierScore([[1, 0]], [1])).toBe(2);
  });

  test.each([logLoss, brierScore])("refuse labels that do not fit", (score) => {
    expect(() => score([[0.5, 0.5]], [2])).toThrow(/labels has 2 at \[0\].*0 to 1/);
    expect(() => score([[0.5, 0.5]], [0.5])).toThrow(/class indices/);
    expect(() => score([[0.5, 0.5]], [0, 1])).toThrow(/labels has 2 rows but probabilities has 1/);
    expect(() => score([], [])).toThrow(/empty/);
  });
});

describe("ranking", () => {
  test("matches scikit-learn, ties included", () => {
    const { scores, positive, ...expected } = reference.detection;
    expect(auroc(scores, positive)).toBeCloseTo(expected.auroc, 12);
    expect(averagePrecision(scores, positive.map(Boolean))).toBeCloseTo(expected.averagePrecision, 12);
  });

  test("AUROC is the share of pairs in order", () => {
    const scores = fc.array(fc.nat(5), { minLength: 1 });
    const property = fc.property(scores, scores, (high, low) => {
      const wins = high.flatMap((a) => low.map((b) => (1 + Math.sign(a - b)) / 2));
      const positive = [...high.map(() => true), ...low.map(() => false)];
      expect(auroc([...high, ...low], positive)).toBeCloseTo(mean(wins), 12);
    });
    fc.assert(property, { seed: 1 });
  });

  test("refuses what it cannot rank", () => {
    expect(() => auroc([1, 2], [1, 1])).toThrow(/every row/);
    expect(() => averagePrecision([1, 2], [0, 0])).toThrow(/no row/);
    expect(() => auroc([1, NaN], [0, 1])).toThrow(/scores has NaN/);
    expect(() => auroc([1, 2], [-1, 1])).toThrow(/positive has -1/);
  });

  test("the risk-coverage curve answers the surest rows first, and tied rows together", () => {
    expect(riskCoverageCurve([0.9, 0.1, 0.5, 0.5], [1, 0, 1, 0])).toEqual({
      threshold: [0.1, 0.5, 0.9],
      coverage: [0.25, 0.75, 1],
      risk: [0, 1 / 3, 0.5],
      area: expect.closeTo(0.5 / 3 + 0.125, 12),
    });
    expect(riskCoverageCurve([1, 1, 1, 1], [0, 0, 0, 1]).area).toBe(0.25);
  });
});

describe("scores of regression", () => {
  test("CRPS matches SciPy's integral", () => {
    const { y, crps: expected, ...mixture } = reference.regression;
    expect([...crps(mixture, y)]).toEqual(near(expected, 7));
  });

  test("CRPS has its closed forms, at any scale", () => {
    expect([...crps({ means: [[3]], sds: [[0]] }, [5])]).toEqual([2]);
    expect([...crps({ means: [[0], [2]], sds: [[0], [0]] }, [1])]).toEqual([0.5]);
    for (const sd of [1e-200, 1, 1e200])
      expect(crps({ means: [[0]], sds: [[sd]] }, [0])[0]! / sd).toBeCloseTo((Math.SQRT2 - 1) / Math.sqrt(Math.PI), 12);
  });

  test("the interval score is the width plus a penalty for missing", () => {
    const intervals = { lower: [0, 0, 0, -Infinity], upper: [2, 2, 2, Infinity] };
    expect([...intervalScore(intervals, [2, -1, 4, 0], 0.8)]).toEqual(near([2, 12, 22, Infinity]));
    expect(intervalCoverage(intervals, [2, -1, 4, 0])).toBe(0.5);
    expect(() => intervalScore({ lower: [2], upper: [1] }, [0])).toThrow(/in order/);
    expect(() => intervalScore({ lower: [Infinity], upper: [Infinity] }, [0])).toThrow(/lower has Infinity/);
  });

  test("the true spread scores best", () => {
    const y = draws(1).normals(2000);
    const [narrow, right, wide] = [0.7, 1, 1.4].map((sd) => {
      const mixture = { means: [y.map(() => 0)], sds: [y.map(() => sd)] };
      return [mean(crps(mixture, y)), mean(intervalScore(credibleInterval(mixture), y))];
    });
    for (const at of [0, 1]) expect(right![at]).toBeLessThan(Math.min(narrow![at]!, wide![at]!));
  });
});

test("setCoverage counts the sets that hold their label, and refuses masks", () => {
  expect(setCoverage([[0], [2, 1], [], [0, 1]], [0, 1, 0, 2])).toBe(0.5);
  expect(() => setCoverage([[0, 1, 1]], [0])).toThrow(/not a mask/);
  expect(() => setCoverage([[true, false]], [0])).toThrow(/not a mask/);
  expect(() => setCoverage([[0]], [0, 1])).toThrow(/labels has 2 rows but sets has 1/);
});
