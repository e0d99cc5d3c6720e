import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calibrateIntervals, calibrateScores, calibrateSets, conformalIntervals, conformalSets } from "../src/index.js";
import { conformalThresholds, intervalCoverage, intervalsFromJson, intervalsToJson } from "../src/index.js";
import { draws, mean } from "./random.js";

const upTo = (length: number): number[] => Array.from({ length }, (_, at) => at + 1);
const zeros = (length: number) => ({ lower: new Float64Array(length), upper: new Float64Array(length) });
const throughJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

describe("the conformal quantile", () => {
  test.each([
    [0.2, 8],
    [0.7, 3],
    [0.1, 9],
  ])("of 1 to 9 at alpha %d is %d", (alpha, expected) => {
    const { thresholds, warnings } = conformalThresholds(calibrateScores(upTo(9).reverse()), { coverage: 1 - alpha });
    expect([[...thresholds], warnings]).toEqual([[expected], []]);
  });

  test("has the rank that whole numbers give, with equal weights or none", () => {
    const weight = fc.constantFrom(1e-300, 0.1, 1e308);
    const property = fc.property(
      fc.integer({ min: 1, max: 200 }),
      fc.integer({ min: 1, max: 99 }),
      weight,
      (rows, percent, each) => {
        const rank = Math.ceil((percent * (rows + 1)) / 100);
        const expected = rank > rows ? Infinity : rank;
        const coverage = percent / 100;
        expect(conformalThresholds(calibrateScores(upTo(rows)), { coverage }).thresholds[0]).toBe(expected);
        const weighted = calibrateScores(upTo(rows), { weights: Array(rows).fill(each) });
        expect(conformalThresholds(weighted, { coverage, weights: [each] }).thresholds[0]).toBe(expected);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("counts the weights, and the new row's own", () => {
    const weighted = calibrateIntervals(zeros(4), [4, -2, 3, 1], { weights: [6, 1, 1, 1] });
    const at = (coverage: number) => conformalIntervals(weighted, zeros(1), { coverage, weights: [1] });
    expect(at(0.5).upper[0]).toBe(4);
    expect(conformalIntervals(calibrateIntervals(zeros(4), upTo(4)), zeros(1), { coverage: 0.5 }).upper[0]).toBe(3);
    expect(at(0.95).upper[0]).toBe(Infinity);
    expect(at(0.95).warnings).toMatchObject([{ code: "WEIGHT_TOO_LARGE" }]);
  });

  test("refuses weights that are negative, all 0, or on one side only", () => {
    expect(() => calibrateScores([1], { weights: [-1] })).toThrow(/weights has -1/);
    expect(() => calibrateScores([1], { weights: [0] })).toThrow(/all 0/);
    expect(() => conformalThresholds(calibrateScores([1], { weights: [1] }))).toThrow(/Only the calibration rows/);
    expect(() => conformalThresholds(calibrateScores([1]), { weights: [1] })).toThrow(/Only the new rows/);
    expect(() => conformalThresholds({ kind: "scores", scores: [2, 1] })).toThrow(/rising/);
  });
});

describe("conformal intervals", () => {
  test("too few rows give an unbounded interval and say how many are needed, through JSON too", () => {
    const intervals = conformalIntervals(throughJson(calibrateIntervals(zeros(5), upTo(5))), zeros(1));
    expect([intervals.lower[0], intervals.upper[0]]).toEqual([-Infinity, Infinity]);
    expect(intervals.warnings).toEqual([
      { code: "FEW_CALIBRATION_ROWS", message: expect.stringContaining("needs 9 calibration rows") },
    ]);
    expect(intervalsFromJson(throughJson(intervalsToJson(intervals)))).toEqual(intervals);
    expect(() => intervalsFromJson(throughJson({ lower: [-Infinity], upper: [0], warnings: [] }))).toThrow(/null/);
  });

  test("widen by each row's scale", () => {
    const calibration = calibrateIntervals({ ...zeros(3), scale: [1, 10, 100] }, [1, -20, 300]);
    const { upper } = conformalIntervals(calibration, { ...zeros(2), scale: [1, 5] }, { coverage: 0.5 });
    expect([...upper]).toEqual([2, 10]);
    expect(() => conformalIntervals(calibration, zeros(2))).toThrow(/scale for both/);
  });

  test("narrow an interval that was too wide, but never past its middle", () => {
    const calibration = calibrateIntervals({ lower: [-5], upper: [5] }, [1]);
    const { lower, upper } = conformalIntervals(calibration, { lower: [-5, 0], upper: [5, 2] }, { coverage: 0.5 });
    expect([...lower, ...upper]).toEqual([-1, 1, 1, 1]);
  });

  test("under covariate shift, only the weighted ones keep their coverage", () => {
    const { normals } = draws(1);
    function sample(centre: number) {
      const x = normals(4000).map((z) => z + centre);
      const y = normals(4000).map((z, row) => z * Math.exp(x[row]!));
      return { y, weights: x.map((value) => Math.exp(value - 0.5)) };
    }
    const [source, target, base] = [sample(0), sample(1), zeros(4000)];
    const split = conformalIntervals(calibrateIntervals(base, source.y), base);
    const weighted = conformalIntervals(calibrateIntervals(base, source.y, source), base, target);
    expect(intervalCoverage(split, sample(0).y)).toBeCloseTo(0.9, 1.4);
    expect(intervalCoverage(split, target.y)).toBeLessThan(0.75);
    expect(intervalCoverage(weighted, target.y)).toBeCloseTo(0.9, 1.3);
  });
});

describe.each(["probability", "adaptive"] as const)("conformal sets by %s", (score) => {
  test("cover as asked when the model is far too sure", () => {
    const { classes } = draws(2);
    const sure = (rows: number[][]): number[][] =>
      rows.map((row) => row.map((chance) => chance ** 4 / row.reduce((total, each) => total + each ** 4, 0)));
    const [heldOut, fresh] = [classes(3000), classes(3000)];
    const calibration = calibrateSets(sure(heldOut.probabilities), heldOut.labels, { score });
    expect(throughJson(calibration)).toEqual(calibration);
    const { sets } = conformalSets(calibration, sure(fresh.probabilities));
    expect(mean(sets.map((set, row) => set.includes(fresh.labels[row]!)))).toBeCloseTo(0.9, 1.3);
  });

  test("are never empty, and hold every class for a row that outweighs the calibration", () => {
    const calibration = calibrateSets([[0.9, 0.1, 0]], [0], { score, weights: [1] });
    const row = [0.3, 0.5, 0.2];
    const { sets, warnings } = conformalSets(calibration, [row, row], { coverage: 0.5, weights: [1, 9] });
    expect(sets).toEqual([[1], [1, 0, 2]]);
    expect(warnings[0]!.message).toMatch(/^1 of 2 rows/);
    expect(() => conformalSets(calibration, [[0.5, 0.5]], { weights: [1] })).toThrow(/2 classes/);
    expect(() => conformalIntervals(calibration as never, zeros(1))).toThrow(/calibrateIntervals/);
  });
});
