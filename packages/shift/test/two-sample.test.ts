import { createKey, randomStream } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { countsTest, kolmogorovSmirnov, mmd, mmdTest, welchTest } from "../src/discrepancy/index.js";
import { chiSquareTail, kolmogorovTail } from "../src/discrepancy/two-sample/tails.js";
import reference from "./fixtures/discrepancy.json";

const rows = { source: reference.sourceRows, target: reference.targetRows };
const list = (length, make) => Array.from({ length }, (_, at) => make(at));
const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const share = (values, level) => values.filter((value) => value <= level).length / values.length;

describe("kolmogorovSmirnov", () => {
  test("matches SciPy's exact test", () => {
    const found = kolmogorovSmirnov({ source: rows.source.map(([x]) => x), target: rows.target.map(([x]) => x) });
    expect(found.statistic).toBeCloseTo(reference.firstColumn.ksStatistic, 12);
    expect(found.pValue).toBeCloseTo(reference.firstColumn.ksExactPValue, 14);
  });

  test("keeps the digits of a tiny p-value", () => {
    const { pValue } = kolmogorovSmirnov({ source: list(100, (at) => at), target: list(80, (at) => 100 + at) });
    expect((pValue * choose(180, 80)) / 2).toBeCloseTo(1, 10);
  });

  test("under ties, equals a count over every regrouping", () => {
    const values = [0, 0, 1, 0, 1, 2, 2, 1, 3, 2];
    const split = (mask) => ({
      source: values.filter((_, at) => (mask >> at) & 1),
      target: values.filter((_, at) => !((mask >> at) & 1)),
    });
    const all = list(1024, split).filter(({ source }) => source.length === 4);
    const { statistic, pValue } = kolmogorovSmirnov(split(15));
    const asLarge = all.filter((samples) => kolmogorovSmirnov(samples).statistic >= statistic);
    expect(pValue).toBeCloseTo(asLarge.length / all.length, 12);
  });

  test("the limit takes over smoothly", () => {
    const at = (size) => kolmogorovSmirnov({ source: list(size, (i) => i), target: list(size, (i) => i + 70) }).pValue;
    expect(at(1001) / at(1000)).toBeCloseTo(1, 1);
    expect(kolmogorovTail(1.3580986)).toBeCloseTo(0.05, 6);
  });
});

describe("welchTest", () => {
  test.each([1, 1e200, 1e-200])("matches the closed form at two degrees of freedom, in units of %d", (unit) => {
    const { statistic, pValue } = welchTest({ source: [0, 2 * unit], target: [1000 * unit, 1002 * unit] });
    expect(statistic).toBeCloseTo(1000 / Math.SQRT2, 8);
    expect(pValue / (1 - statistic / Math.sqrt(2 + statistic ** 2))).toBeCloseTo(1, 6);
  });

  test("takes its degrees of freedom from the sample that varies", () => {
    const { statistic, pValue } = welchTest({ source: [2, 4], target: [0, 0, 0, 0] });
    expect(statistic).toBeCloseTo(-3, 12);
    expect(pValue).toBeCloseTo(1 - (2 / Math.PI) * Math.atan(3), 7);
  });

  test("two different constants give the chance of that split", () => {
    expect(welchTest({ source: [1, 1, 1], target: [2, 2, 2] }).pValue).toBeCloseTo(0.1, 12);
  });
});

describe("countsTest", () => {
  test("two categories get Fisher's test", () => {
    expect(countsTest({ source: [3, 1, 0], target: [1, 3, 0] }).pValue).toBeCloseTo(34 / 70, 12);
    expect(countsTest({ source: [50, 0], target: [0, 60] }).pValue * choose(110, 50)).toBeCloseTo(1, 9);
  });

  test("common categories get the chi-square test", () => {
    const { statistic, pValue } = countsTest({ source: [60, 50, 40], target: [40, 50, 60] });
    expect(statistic).toBeCloseTo(8, 12);
    expect(pValue).toBeCloseTo(Math.exp(-4), 9);
    expect(chiSquareTail(11.0704977, 5)).toBeCloseTo(0.05, 7);
    expect(chiSquareTail(400, 4) / (201 * Math.exp(-200))).toBeCloseTo(1, 8);
    // The Wilson-Hilferty approximation, which is good to five digits at this many degrees of freedom.
    expect(chiSquareTail(4968.2356, 5001)).toBeCloseTo(0.62614, 4);
  });

  test("sees a new category in a small target", () => {
    expect(countsTest({ source: [50_000, 50_000, 0], target: [48, 47, 5] }).pValue).toBeLessThan(1e-12);
  });

  test("does not pool categories by their order", () => {
    const source = list(400, (at) => Number(at < 200));
    expect(countsTest({ source, target: source.map((count) => 1 - count) }).pValue).toBeGreaterThan(0.01);
  });

  test.each([
    [2000, 20],
    [1000, 150],
    [60, 60],
  ])("holds its level with rare categories, at %d rows against %d", (n, m) => {
    const random = randomStream(createKey(n));
    function draw(size) {
      const counts = list(30, () => 0);
      for (let at = 0; at < size; at++) counts[Math.min(29, Math.floor(-2 * Math.log(random.uniform())))]++;
      return counts;
    }
    const pValues = list(1500, () => countsTest({ source: draw(n), target: draw(m) }).pValue);
    expect(share(pValues, 0.05)).toBeLessThan(0.06);
    expect(share(pValues, 0.005)).toBeLessThan(0.009);
  });

  test.each([
    [[0.5, 0.5], /whole counts/],
    [[1, -1], /-1/],
    [[0, 0], /sums to 0/],
    [[1], /same categories/],
  ])("refuses %j", (target, message) => expect(() => countsTest({ source: [1, 2], target })).toThrow(message));
});

describe("mmd", () => {
  test("matches the reference either way round", () => {
    for (const samples of [rows, { source: rows.target, target: rows.source }])
      expect(mmd(samples, { bandwidth: reference.sigma }).statistic).toBeCloseTo(reference.mmd2Unbiased, 12);
  });

  test("finds a shift and holds its level without one", () => {
    expect(mmdTest(rows).pValue).toBe(0.001);
    const { normal } = randomStream(createKey(1));
    const pValues = list(
      400,
      (seed) => mmdTest({ source: list(20, normal), target: list(8, normal) }, { permutations: 39, seed }).pValue,
    );
    expect(share(pValues, 0.05)).toBeLessThan(0.08);
    expect(share(pValues, 0.5)).toBeCloseTo(0.5, 1);
  });

  test("says how many rows it used", () => {
    expect(mmd(rows, { maxRows: 28 }).rows).toEqual({ source: 28, target: 25 });
    expect(() => mmd(rows, { maxRows: 1e6 })).toThrow(/limit is 2000/);
  });
});

test.each([kolmogorovSmirnov, welchTest, mmdTest, countsTest])("%o finds nothing in one constant", (run) => {
  const value = run === countsTest ? 7 : 0.1;
  expect(run({ source: [value, value, value], target: [value, value, value] })).toMatchObject({
    statistic: 0,
    pValue: 1,
  });
});
