import { toRows } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { applySpread, applyTemperature, classwiseCalibrationError, fitSpread, fitTemperature } from "../src/index.js";
import { intervalReliability, logDensity, logLoss, positiveClassCalibrationError } from "../src/index.js";
import { positiveClassReliability, regressionUncertainty } from "../src/index.js";
import { topLabelCalibrationError, topLabelReliability } from "../src/index.js";
import reference from "./fixtures/uncertainty.json" with { type: "json" };
import { near } from "./near.js";
import { draws, mean } from "./random.js";

const twoClasses = (chances: number[]): number[][] => chances.map((chance) => [1 - chance, chance]);

describe("calibration error", () => {
  test.each([
    { name: "a confidence of 1 lies in the last bin", chances: [0.92, 1], y: [1, 0], bins: 10, error: 0.46 },
    { name: "a probability of 0 lies in the first", chances: [0, 0, 1, 1], y: [0, 1, 1, 1], bins: 2, error: 0.25 },
  ])("$name", ({ chances, y, bins, error }) => {
    expect(positiveClassCalibrationError(chances, y, { bins })).toBeCloseTo(error, 12);
    expect(topLabelCalibrationError(twoClasses(chances), y, { bins })).toBeCloseTo(error, 12);
    expect(classwiseCalibrationError(twoClasses(chances), y, { bins })).toBeCloseTo(error, 12);
  });

  test("the two kinds differ, and each says which it is", () => {
    expect(positiveClassReliability([0.25, 0.75], [1, 1])).toMatchObject({ kind: "positive-class", error: 0.5 });
    expect(topLabelReliability(twoClasses([0.25, 0.75]), [1, 1])).toEqual({
      kind: "top-label",
      bins: [{ lower: 0.7, upper: 0.8, rows: 2, predicted: 0.75, observed: 0.5 }],
      error: 0.25,
    });
  });

  test("only the class-wise error sees the unlikely classes", () => {
    const probabilities = Array.from({ length: 2 }, () => [0.5, 0.4, 0.1]);
    expect(topLabelCalibrationError(probabilities, [0, 2])).toBeCloseTo(0, 12);
    expect(classwiseCalibrationError(probabilities, [0, 2])).toBeCloseTo(0.8 / 3, 12);
  });

  test("a bin holds its lower edge", () => {
    expect(positiveClassReliability([0.29], [1], { bins: 100 }).bins[0]!.lower).toBe(0.29);
  });

  test("refuses bad input", () => {
    expect(() => positiveClassReliability([1.2], [1])).toThrow(/chances has 1.2/);
    expect(() => positiveClassReliability([0.2], [1], { bins: 0 })).toThrow(/bins is 0/);
  });
});

describe("temperature scaling", () => {
  test("divides the logits", () => {
    expect(toRows(applyTemperature([[0.9, 0.1, 0]], 2))).toEqual([near([0.75, 0.25, 0])]);
    expect(toRows(applyTemperature([[0.4, 0.6]], 1e-9))).toEqual([[0, 1]]);
  });

  test.each([0.4, 1, 3])("recovers a temperature of %d", (temperature) => {
    const { probabilities, labels } = draws(1).classes(3000);
    const distorted = applyTemperature(probabilities, 1 / temperature);
    const fitted = fitTemperature(distorted, labels);
    expect(fitted / temperature).toBeCloseTo(1, 1);
    expect(logLoss(applyTemperature(distorted, fitted), labels)).toBeLessThan(logLoss(probabilities, labels) + 1e-5);
  });

  test("8 rows that are all right give Laplace's 9 in 10, not certainty", () => {
    const probabilities = twoClasses(Array(8).fill(0.7));
    const temperature = fitTemperature(probabilities, Array(8).fill(1));
    expect(toRows(applyTemperature(probabilities, temperature))[0]).toEqual(near([0.1, 0.9], 6));
  });

  test("leaves alone what no temperature can change", () => {
    expect(fitTemperature(twoClasses([0.5, 0, 1]), [0, 1, 1])).toBe(1);
  });
});

describe("recalibration of spread", () => {
  test("reaches every row, and the scores that use it", () => {
    const y = draws(2)
      .normals(2000)
      .map((z) => 2 * z);
    const mixture = { means: [y.map(() => 0)], sds: [y.map(() => 1)] };
    const factor = fitSpread(mixture, y);
    expect(factor).toBeCloseTo(Math.sqrt(mean(y.map((value) => value ** 2))), 6);
    expect(Math.abs(factor - 2)).toBeLessThan(0.1);
    const mended = applySpread(mixture, factor);
    expect([...regressionUncertainty(mended).aleatoricVariance]).toEqual(near(y.map(() => factor ** 2)));
    expect(-mean(logDensity(mended, y))).toBeCloseTo(0.5 * Math.log(2 * Math.PI * Math.E * factor ** 2), 6);
    // A 90% interval that is half as wide as it should be covers 2Φ(1.645 / 2) - 1.
    expect(intervalReliability(mixture, y).levels[8]).toEqual({ predicted: 0.9, observed: expect.closeTo(0.589, 1) });
    expect(intervalReliability(mended, y).error).toBeLessThan(0.02);
  });

  test("keeps a mixture's mean, scales both kinds of doubt, and maximises the likelihood", () => {
    const { y, ...mixture } = reference.regression;
    const tripled = regressionUncertainty(applySpread(mixture, 3));
    expect([...tripled.mean]).toEqual(near([...regressionUncertainty(mixture).mean]));
    expect([...tripled.epistemicVariance]).toEqual(near(mixture.epistemicVariance.map((value) => 9 * value)));
    expect([...tripled.aleatoricVariance]).toEqual(near(mixture.aleatoricVariance.map((value) => 9 * value)));
    const likelihood = (by: number): number => mean(logDensity(applySpread(mixture, by * fitSpread(mixture, y)), y));
    expect(likelihood(1)).toBeGreaterThan(Math.max(likelihood(0.999), likelihood(1.001)));
  });

  test("refuses rows that no factor fits", () => {
    expect(() => fitSpread({ means: [[1]], sds: [[1]] }, [1])).toThrow(/held out/);
    expect(() => fitSpread({ means: [[1]], sds: [[0]] }, [2])).toThrow(/sds has 0/);
  });
});
