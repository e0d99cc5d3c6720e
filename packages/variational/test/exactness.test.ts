import { cholesky, createKey, randomStream, toMatrix } from "@shiftwise/core";
import { categorical, fit, gaussian, mlp } from "@shiftwise/nn";
import { describe, expect, test } from "vitest";
import { dropout, ensemble, isotropic, laplace, learnedPrior, map, sgld } from "../src/index.js";

// A linear model with known noise and correlated inputs. Its weights are two slopes, then the bias.
const NOISE = 0.5;
const linear = { network: mlp([]), likelihood: gaussian({ noise: NOISE, centre: [0], scale: [1] }) };
const THREE = [0, 1, 2];
const square = (cell) => THREE.map((i) => THREE.map((j) => cell(i, j)));
const inverse = (rows) => {
  const { data } = cholesky(toMatrix(rows)).solve(toMatrix(square((i, j) => Number(i === j))));
  return square((i, j) => data[3 * i + j]);
};
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

function rowsOf(count) {
  const random = randomStream(createKey(count));
  const x = Array.from({ length: count }, () => random.normal()).map((a) => [a, a + 0.6 * random.normal()]);
  return { x, y: x.map(([a, b]) => a - 0.5 * b + 0.3 + NOISE * random.normal()) };
}

const standard = { prior: isotropic(), loc: [0, 0, 0], covariance: square((i, j) => Number(i === j)) };
const [loc, scale, factor] = [
  [1, 1, -1],
  [0.2, 0.1, 2],
  [0.5, -0.5, 0],
];
const learned = {
  prior: learnedPrior(linear.network.parameters({ inputs: 2, outputs: 1 }), {
    loc: Float32Array.from(loc),
    scale: Float32Array.from(scale),
    factor: { rows: 1, cols: 3, data: Float32Array.from(factor) },
  }),
  loc,
  covariance: square((i, j) => factor[i] * factor[j] + (i === j ? scale[i] ** 2 : 0)),
};

/** Rows to predict: along the data, across it, and at its centre. */
const PROBES = [
  [1, 1],
  [2, -2],
  [0, 0],
];

/** The mean and standard deviation of the function at each probe, when row `n` counts `counts(n)` times. */
function exact({ x, y }, prior, counts = () => 1) {
  const design = x.map((row) => [...row, 1]);
  const overRows = (cell) => design.reduce((sum, row, n) => sum + (counts(n) * cell(row, n)) / NOISE ** 2, 0);
  const before = inverse(prior.covariance);
  const covariance = inverse(square((i, j) => before[i][j] + overRows((row) => row[i] * row[j])));
  const pull = THREE.map((i) => dot(before[i], prior.loc) + overRows((row, n) => row[i] * y[n]));
  return PROBES.map((probe) => {
    const reach = covariance.map((row) => dot(row, [...probe, 1]));
    return { mean: dot(reach, pull), sd: Math.sqrt(dot(reach, [...probe, 1])) };
  });
}

/** The largest error of the mean, and of the standard deviation, in exact standard deviations. */
async function errors(model, wanted) {
  const { mean, epistemic } = await model.predict(PROBES, { draws: 2000 });
  const worst = (error) => Math.max(...wanted.map((each, at) => Math.abs(error(each, at)) / each.sd));
  return { mean: worst((each, at) => mean[at] - each.mean), sd: worst((each, at) => epistemic[at] - each.sd) };
}

describe.each([
  ["a standard prior", standard, 1],
  ["a learned low-rank prior", learned, 1],
  ["a prior of weight 1/4", learned, 0.25],
])("on a linear-Gaussian model with %s", (_, given, klWeight) => {
  const source = rowsOf(20);
  const wanted = exact(source, given, () => 1 / klWeight);
  const missBy = async (posterior, steps = 20_000) =>
    errors(await fit({ source }, { ...linear, prior: given.prior, posterior, steps }), wanted);

  test.each([map, ensemble, dropout])("%o finds the mode", async (posterior) => {
    expect((await missBy(posterior({ klWeight }))).mean).toBeLessThan(0.01);
  });

  test("laplace is exact", async () => {
    const { mean, sd } = await missBy(laplace({ klWeight }));
    expect(mean).toBeLessThan(0.01);
    expect(sd).toBeLessThan(0.06);
  });

  test("sgld is exact", async () => {
    const { mean, sd } = await missBy(sgld({ klWeight, samples: 500, burnIn: 0.1 }), 60_000);
    expect(mean).toBeLessThan(0.2);
    expect(sd).toBeLessThan(0.1);
  });
});

test.each([
  [20, 7, {}],
  [20, 20, { momentum: 0, stepSize: 0.1 }],
  [5000, 64, { stepSize: 0.3 }],
])("sgld's spread is right for %d rows in batches of %d, with %o", async (rows, batchSize, options) => {
  const source = rowsOf(rows);
  const posterior = sgld({ samples: 500, burnIn: 0.1, ...options });
  const model = await fit({ source }, { ...linear, prior: standard.prior, posterior, batchSize, steps: 80_000 });
  const { mean, sd } = await errors(model, exact(source, standard));
  expect(mean).toBeLessThan(0.25);
  expect(sd).toBeLessThan(0.12);
});

test("laplace counts row weights and labelled target rows", async () => {
  const all = rowsOf(20);
  const counts = (n) => (n < 5 ? 2.5 : n < 15 ? 0.25 : 1);
  const source = {
    x: all.x.slice(0, 15),
    y: all.y.slice(0, 15),
    weights: Array.from({ length: 15 }, (_, n) => counts(n)),
  };
  const labelledTarget = { x: all.x.slice(15), y: all.y.slice(15) };
  const model = await fit({ source, labelledTarget }, { ...linear, prior: standard.prior, posterior: laplace() });
  const { mean, sd } = await errors(model, exact(all, standard, counts));
  expect(mean).toBeLessThan(0.01);
  expect(sd).toBeLessThan(0.06);
});

test("laplace gives the log-odds of counted classes their textbook variance", async () => {
  const y = [20, 60, 120].flatMap((count, label) => new Array(count).fill(label));
  const model = await fit(
    { source: { x: y.map(() => [0]), y } },
    {
      network: mlp([]),
      likelihood: categorical(),
      prior: isotropic({ scale: 10 }),
      posterior: laplace(),
      batchSize: 200,
    },
  );
  const odds = (await model.sample([[0]], { draws: 2000 })).means.map(({ data }) => Math.log(data[1] / data[0]));
  const variance = odds.reduce((sum, value) => sum + (value - Math.log(3)) ** 2, 0) / odds.length;
  expect(variance / (1 / 20 + 1 / 60)).toBeCloseTo(1, 0.6);
});

test.each([
  [() => ({ posterior: ensemble({ members: 0 }) }), /members is 0/],
  [() => ({ posterior: map({ klWeight: 0 }) }), /klWeight is 0/],
  [() => ({ posterior: dropout({ rate: 1 }) }), /rate is 1/],
  [() => ({ posterior: sgld(), steps: 30 }), /20 samples from 30 steps.*more steps/],
  [() => ({ posterior: laplace(), groups: { kernel1: "point", bias1: "point" } }), /ends in features/],
  [() => ({ posterior: laplace(), network: mlp([2000]) }), /2000 inputs of "kernel1"/],
  [() => ({ posterior: laplace(), prior: { over: () => ({}) } }), /Gaussian prior/],
])("what a posterior cannot do is refused: %#", async (options, message) => {
  const attempt = async () => fit({ source: rowsOf(20) }, { network: mlp([4]), steps: 50, ...options() });
  await expect(attempt()).rejects.toThrow(message);
});
