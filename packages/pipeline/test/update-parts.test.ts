import { cholesky, createKey, randomStream } from "@shiftwise/core";
import { openFit, summarise } from "@shiftwise/model/parts";
import { describe, expect, test } from "vitest";
import { fitGaussian } from "../src/update/gaussian.js";
import { samplingWeights } from "../src/update/sampling.js";
import { firstState, sweep } from "../src/update/sizes.js";
import { pruned, stacked, withCorrection } from "../src/update/stored.js";
import { levelAt } from "../src/update/target-level.js";
import { mean } from "./tables.js";

const column = (...values) => ({ rows: values.length, cols: 1, data: Float32Array.from(values) });
function line(slope, { centre = 0, scale = 1 } = {}) {
  const tensors = {
    kernel: { shape: [1, 1], data: Float32Array.of(slope) },
    bias: { shape: [1], data: Float32Array.of(0) },
  };
  const members = [{ kind: "linear", weight: 1, contents: { tensors, metadata: {} } }];
  return { family: { name: "normal", centre, scale }, members };
}
const at = (fit, ...values) => [...summarise(openFit(fit), column(...values)).means.data];
const near = (...values) => values.map((value) => expect.closeTo(value, 4));

/** `gain × the model + level + weight × a ramp from 0 to 2`. */
const ramp = (gain, level, weight, isFactor = false) => ({
  ...{ gain, isFactor, ramps: Float32Array.of(0, 0, 2) },
  ...{ terms: Int32Array.of(0, 0, 0, 1, 0, 0), weights: Float32Array.of(level, weight) },
});

describe("a stored correction", () => {
  test("adds its terms to the scaled model, or multiplies its power by them", () => {
    expect(at(withCorrection(line(1), ramp(2, 1, 3)), -1, 0.5, 4)).toEqual(near(-4, 0.5, 12));
    expect(at(withCorrection(line(1), ramp(2, 1, 3, true)), 1, 3)).toEqual(near(Math.E, 9 * Math.exp(4)));
  });

  test.each([false, true])("takes in the one before it, as a factor: %s", (isFactor) => {
    const twice = withCorrection(withCorrection(line(1), ramp(2, 0.1, 0.3, isFactor)), ramp(0.5, 0.2, -0.4, isFactor));
    expect(twice.members).toHaveLength(2);
    expect(at(twice, 3)).toEqual(near(isFactor ? 3 : 0.5 * 6.4 - 0.2));
  });

  test.each([
    [1, 3, false, 2, Infinity],
    [1, -3, false, -Infinity, 2],
    [-1, 3, true, -Infinity, Infinity],
  ])("on a slope of %i, with a weight of %i, bounds the slope", (slope, weight, isFactor, low, high) => {
    const { predictor } = openFit(withCorrection(line(slope), ramp(2, 0, weight, isFactor)));
    expect(predictor.effects(new Map([[0, 1]]))[0]).toMatchObject({ low, high });
  });

  test("stays bounded however often it grows, and keeps its large terms and its level", () => {
    const many = {
      ...ramp(1, 0, 0),
      terms: new Int32Array(9000).map((_, place) => Number(place % 3 === 0 && place > 0)),
    };
    const weights = new Float32Array(3000).map((_, term) => (term === 2999 ? 5 : 1e-3));
    const long = withCorrection(line(1), { ...many, weights });
    const short = pruned(long, column(2));
    expect(short.members[1].contents.tensors.terms.shape).toEqual([2000, 3]);
    expect(at(short, 2, 0)).toEqual([expect.closeTo(at(long, 2)[0], 3), expect.closeTo(at(long, 0)[0] + 2, 3)]);
  });

  test("is refused if a ramp has no width, or its gain is negative", () => {
    expect(() => openFit(withCorrection(line(1), { ...ramp(1, 0, 1), ramps: Float32Array.of(0, 1, 1) }))).toThrow(
      "not whole",
    );
    expect(() => openFit(withCorrection(line(1), ramp(-1, 0, 1)))).toThrow("not whole");
  });
});

test("a stack is the average in the label's units, whatever each fit's centre and scale", () => {
  const corrected = withCorrection(line(3, { centre: 10, scale: 2 }), ramp(1, 1, 0));
  const once = stacked([corrected, line(1, { centre: -4, scale: 8 })], [0.75, 0.25]);
  const twice = stacked([withCorrection(once, ramp(1, 0.25, 0)), line(1, { centre: 6 })], [0.5, 0.5]);
  expect([...at(corrected, 1), ...at(once, 1), ...at(twice, 1)]).toEqual(near(18, 14.5, 11));
});

test("the Gaussian fit's evidence and held-out errors are those of the joint normal", () => {
  const random = randomStream(createKey(1));
  const draw = () => new Float64Array(6).map(() => random.normal());
  const [points, along, values, variances] = [draw(), draw(), draw(), draw().map((each) => 0.1 + each ** 2)];
  const kernel = (row, col) => Math.exp(-Math.abs(points[row] - points[col]));
  const joint = (row, col) => kernel(row, col) + 4 * along[row] * along[col] + (row === col ? 3 * variances[row] : 0);
  const factorOn = (rows) =>
    cholesky({
      rows: rows.length,
      cols: rows.length,
      data: Float64Array.from(rows.flatMap((row) => rows.map((col) => joint(row, col)))),
    });
  const solved = (rows) =>
    factorOn(rows).solve({ rows: rows.length, cols: 1, data: Float64Array.from(rows, (row) => values[row]) }).data;
  const all = [0, 1, 2, 3, 4, 5];
  const covariance = Float64Array.from(all.flatMap((row) => all.map((col) => kernel(row, col))));
  const fit = fitGaussian({ covariance, noise: 3, shared: [{ along: [along], sd: 2 }] }, [{ values, variances }]);

  const square = solved(all).reduce((sum, each, row) => sum + each * values[row], 0);
  expect(fit.evidence).toBeCloseTo(-(square + factorOn(all).logDeterminant) / 2, 6);
  const errors = all.map((row) => {
    const others = all.filter((other) => other !== row);
    return solved(others).reduce((left, each, place) => left - each * joint(row, others[place]), values[row]);
  });
  expect([...fit.pulls(fit.slopes)[0].map((pull, row) => pull * fit.heldOutVariances()[0][row])]).toEqual(
    near(...errors),
  );
});

test("the chain finds a known posterior, whatever it is offered", () => {
  // A reading of 2 with a variance of 1 gives a mean of 1. The second term is three times as likely as the first.
  const evidenceAt = ({ normals, terms }) => -((normals[0] - 2) ** 2) / 2 + Math.log(3) * terms[0];
  const chain = {
    evidenceAt,
    offers: Float64Array.of(0.8, 0.2),
    rows: 1,
    hasNoise: true,
    random: randomStream(createKey(1)),
  };
  const states = sweep(firstState(0), 6000, chain);
  expect(mean(states.map(({ normals }) => normals[0]))).toBeCloseTo(1, 1);
  expect(mean(states.map(({ terms }) => terms[0]))).toBeCloseTo(0.75, 1);
});

test("a new domain's level follows its inputs only if the other domains' clearly do", () => {
  const random = randomStream(createKey(2));
  const points = Array.from({ length: 20 }, () => Float64Array.of(random.normal(), random.normal()));
  const levelsBy = (slope) => [
    {
      values: Float64Array.from(points, ([first]) => slope * first + 0.2 * random.normal()),
      variances: new Float64Array(20).fill(0.01),
    },
  ];
  expect(levelAt(Float64Array.of(1, 1), points, levelsBy(0.8), 1)).toEqual([expect.closeTo(0.8, 0.6)]);
  expect(levelAt(Float64Array.of(1, 1), points, levelsBy(0), 1)).toBeUndefined();
});

test("labelled rows are weighted to resemble the target, unless they may be a random sample", () => {
  const evenly = (count, power = 1) =>
    column(...Array.from({ length: count }, (_, row) => ((row + 0.5) / count) ** power));
  const [fitted, target, large] = [openFit(line(1)), evenly(400), evenly(60, 0.4)];
  expect(samplingWeights(fitted, evenly(60), target)).toBeUndefined();
  const weights = samplingWeights(fitted, large, target);
  expect(mean(large.data)).toBeGreaterThan(0.7);
  expect(mean(weights.map((weight, row) => weight * large.data[row])) / mean(weights)).toBeLessThan(0.6);
});
