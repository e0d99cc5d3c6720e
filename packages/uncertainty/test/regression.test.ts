import erfc from "@stdlib/math-base-special-erfc";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { credibleInterval, type GaussianMixture, logDensity, regressionUncertainty } from "../src/index.js";
import fixture from "./fixtures/uncertainty.json" with { type: "json" };
import { near } from "./near.js";

const reference = fixture.regression;
const Z95 = 1.6448536269514722;

/** The interval of a single row. */
function ends(means: number[], sds: number[], coverage?: number): number[] {
  const { lower, upper } = credibleInterval({ means, sds }, coverage);
  return [...lower, ...upper];
}

test("variances, densities and quantiles match SciPy", () => {
  const { epistemicVariance, aleatoricVariance } = regressionUncertainty(reference);
  expect([...epistemicVariance]).toEqual(near(reference.epistemicVariance));
  expect([...aleatoricVariance]).toEqual(near(reference.aleatoricVariance));
  expect([...logDensity(reference, reference.y)]).toEqual(near(reference.logDensity));
  expect([...credibleInterval(reference).lower]).toEqual(near(reference.quantile05));
});

test("a large offset costs the variance no precision", () => {
  expect(regressionUncertainty({ means: [1e15 - 1, 1e15 + 1], sds: [1, 3] })).toEqual({
    mean: Float64Array.of(1e15),
    epistemicVariance: Float64Array.of(1),
    aleatoricVariance: Float64Array.of(5),
  });
});

test("the log density is finite far into the tail", () => {
  const [value] = logDensity({ means: [0, 0], sds: [1, 1] }, [1000]);
  expect(value).toBeCloseTo(-500_000 - 0.5 * Math.log(2 * Math.PI), 8);
});

describe("credibleInterval", () => {
  test("one Gaussian has its textbook interval", () => {
    expect(ends([3], [2])).toEqual(near([3 - 2 * Z95, 3 + 2 * Z95]));
    expect(ends([0], [1], 0.95)).toEqual(near([-1.959963984540054, 1.959963984540054]));
  });

  test("each of two far modes holds one tail", () => {
    expect(ends([-1000, 1000], [1, 2], 0.95)).toEqual(near([-1000 - Z95, 1000 + 2 * Z95]));
  });

  test("draws without noise give their own quantiles", () => {
    expect(ends([4, 1, 3, 2, 5], [0, 0, 0, 0, 0], 0.5)).toEqual([2, 4]);
    expect(ends([7], [0])).toEqual([7, 7]);
    expect(ends([0, 0], [0, 1], 0.95)).toEqual(near([-Z95, Z95]));
  });

  test.each([
    [1e-200, 0],
    [1e200, 0],
    [1e-3, 1e6],
    [1, -1e9],
  ])("follows the label to a scale of %d and an offset of %d", (scale, offset) => {
    const { lower } = credibleInterval({
      means: reference.means.map((draw) => draw.map((mean) => offset + scale * mean)),
      sds: reference.sds.map((draw) => draw.map((sd) => scale * sd)),
    });
    expect([...lower].map((end) => (end - offset) / scale)).toEqual(near(reference.quantile05, offset ? 6 : 10));
  });

  test("each tail holds its share of any mixture", () => {
    const component = fc.record({
      mean: fc.integer({ min: -1000, max: 1000 }).map((step) => Math.sinh(step / 200)),
      sd: fc.integer({ min: -30, max: 30 }).map((step) => 10 ** (step / 10)),
    });
    const coverages = fc.constantFrom(1e-9, 0.1, 0.5, 0.9, 0.99, 1 - 1e-12);
    const equalTails = fc.property(
      fc.array(component, { minLength: 1, maxLength: 20 }),
      coverages,
      (parts, coverage) => {
        const [means, sds] = [parts.map(({ mean }) => mean), parts.map(({ sd }) => sd)];
        ends(means, sds, coverage).forEach((end, side) => {
          const beyond = parts.map(({ mean, sd }) => erfc((side ? end - mean : mean - end) / sd / Math.SQRT2) / 2);
          expect(beyond.reduce((a, b) => a + b) / parts.length / ((1 - coverage) / 2)).toBeCloseTo(1, 7);
        });
      },
    );
    fc.assert(equalTails, { seed: 1, numRuns: 3000 });
  });

  test("leaves its input alone, and takes no rows", () => {
    const means = { rows: 2, cols: 1, data: Float64Array.of(1, 2) };
    credibleInterval({ means, sds: means });
    expect([...means.data]).toEqual([1, 2]);
    expect(credibleInterval({ means: [[]], sds: [[]] }).lower).toHaveLength(0);
  });
});

describe("bad input", () => {
  test.each<[RegExp, GaussianMixture]>([
    [/means is empty/, { means: [], sds: [] }],
    [/means is 1 × 2 but sds is 2 × 1/, { means: [[0, 0]], sds: [1, 1] }],
    [/sds has -1 at \[0\]\[1\]/, { means: [[0, 0]], sds: [[1, -1]] }],
    [/means has NaN/, { means: [NaN], sds: [1] }],
    [/row \[0\] is beyond the range of float64/, { means: [-1.7e308, 1.7e308], sds: [1, 1] }],
  ])("%s", (message, mixture) => {
    expect(() => regressionUncertainty(mixture)).toThrow(message);
    expect(() => credibleInterval(mixture)).toThrow(message);
    expect(() => logDensity(mixture, [0])).toThrow(message);
  });

  test("labels, noise and coverage are checked", () => {
    expect(() => logDensity(reference, [0])).toThrow(/one label per row/);
    expect(() => logDensity({ means: [0], sds: [0] }, [0])).toThrow(/has no density/);
    expect(() => credibleInterval(reference, 1)).toThrow(/coverage is 1/);
  });
});
