import { cholesky, createKey, multiply, randomStream, toMatrix, toRows, transpose } from "@shiftwise/core";
import { adam, cosineDecay, createModel, fit, gaussian, mlp, pointEstimate } from "@shiftwise/nn";
import { describe, expect, test } from "vitest";
import { isotropic, learnedPrior, learnPrior, lowRank, meanField, posteriorFromSpec } from "../src/index.js";

// A linear model with known noise and two correlated inputs. Its weights are the two slopes, then the bias.
const random = randomStream(createKey(1));
const x = Array.from({ length: 20 }, () => random.normal()).map((a) => [a, a + 0.6 * random.normal()]);
const source = { x, y: x.map(([a, b]) => a - 0.5 * b + 0.3 + random.normal()) };
const linear = { network: mlp([]), likelihood: gaussian({ noise: 1, centre: [0], scale: [1] }) };
const identity = toMatrix([
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
]);

function covarianceOf({ scale, factor }) {
  const rows = factor ? toRows({ rows: factor.data.length / 3, cols: 3, data: factor.data }) : [];
  return [0, 1, 2].map((i) =>
    [0, 1, 2].map((j) => rows.reduce((sum, row) => sum + row[i] * row[j], i === j ? scale[i] ** 2 : 0)),
  );
}

function exactPosterior(priorMean, priorCovariance) {
  const design = toMatrix(x.map((row) => [...row, 1]));
  const priorPrecision = cholesky(toMatrix(priorCovariance)).solve(identity);
  const plus = (a, b) => ({ ...a, data: a.data.map((value, at) => value + b.data[at]) });
  const precision = plus(multiply(transpose(design), design), priorPrecision);
  const pull = plus(multiply(transpose(design), toMatrix(source.y)), multiply(priorPrecision, toMatrix(priorMean)));
  const factored = cholesky(precision);
  return { mean: factored.solve(pull).data, covariance: factored.solve(identity).data, precision: precision.data };
}

const standard = exactPosterior([0, 0, 0], toRows(identity));
const worstGap = (a, b) => Math.max(...Array.from(a, (value, at) => Math.abs(value - b[at])));
const slowly = { optimiser: adam({ learningRate: cosineDecay(0.01, { floor: 0.001 }) }), steps: 40_000 };
const fitted = async (options) =>
  (await fit({ source }, { ...linear, ...slowly, prior: isotropic(), ...options })).members[0].posterior;

describe("a linear-Gaussian model", () => {
  test.each([1, 7, 20])("mean-field reaches its closed-form optimum at batch size %d", async (batchSize) => {
    const { loc, scale } = await fitted({ posterior: meanField(), batchSize });
    expect(worstGap(loc.data, standard.mean)).toBeLessThan(0.04);
    [0, 1, 2].forEach((at) => expect(scale.data[at] * Math.sqrt(standard.precision[4 * at])).toBeCloseTo(1, 0.8));
  });

  test.each([7, 20])("low-rank recovers the exact posterior at batch size %d", async (batchSize) => {
    const { loc, scale, factor } = await fitted({ posterior: lowRank({ rank: 2 }), batchSize });
    expect(worstGap(loc.data, standard.mean)).toBeLessThan(0.03);
    expect(standard.covariance[1]).toBeLessThan(-0.05);
    expect(worstGap(covarianceOf({ scale: scale.data, factor }).flat(), standard.covariance)).toBeLessThan(0.015);
  });

  test("low-rank recovers it under a learned low-rank prior too, and the point estimate its mean", async () => {
    const layout = linear.network.parameters({ inputs: 2, outputs: 1 });
    const given = {
      loc: Float32Array.of(1, 1, -1),
      scale: Float32Array.of(0.2, 0.3, 2),
      factor: { rows: 1, cols: 3, data: Float32Array.of(0.5, -0.5, 0) },
    };
    const exact = exactPosterior([1, 1, -1], covarianceOf(given));
    const prior = learnedPrior(layout, given);
    const { loc, scale, factor } = await fitted({ posterior: lowRank({ rank: 2 }), prior });
    expect(worstGap(loc.data, exact.mean)).toBeLessThan(0.03);
    expect(worstGap(covarianceOf({ scale: scale.data, factor }).flat(), exact.covariance)).toBeLessThan(0.015);
    expect(worstGap((await fitted({ posterior: pointEstimate(), prior })).loc.data, exact.mean)).toBeLessThan(0.002);
  });

  test("a KL weight of 1/4 is the posterior of four copies of the data", async () => {
    const { scale } = await fitted({ posterior: meanField({ klWeight: 0.25 }) });
    expect(scale.data[2] * Math.sqrt(4 * 20 + 1)).toBeCloseTo(1, 1);
  });

  test("predictions carry the posterior's variance, apart from the noise", async () => {
    const model = await fit({ source }, { ...linear, ...slowly, prior: isotropic(), posterior: lowRank({ rank: 2 }) });
    const { epistemic, aleatoric } = await model.predict([[3, -3]], { draws: 2000 });
    const row = [3, -3, 1];
    const variance = standard.covariance.reduce(
      (sum, value, at) => sum + value * row[at % 3] * row[Math.floor(at / 3)],
      0,
    );
    expect(epistemic[0] / Math.sqrt(variance)).toBeCloseTo(1, 0.8);
    expect(aleatoric[0]).toBeCloseTo(1, 5);
    const rebuilt = createModel({
      ...model,
      posterior: posteriorFromSpec(JSON.parse(JSON.stringify(model.posterior.spec))),
    });
    expect(await rebuilt.predict(x)).toEqual(await model.predict(x));
  });
});

describe("learnPrior", () => {
  // With an exponential likelihood at τ = 1, this φ is the likelihood of the labels above, so the answer is known.
  const agrees = (h, rows, _, { wanted }) => h(rows).flatten().sub(wanted.values).square().mul(0.5);
  const unlabelled = { source: { x, columns: { wanted: source.y } } };
  const options = { ...linear, ...slowly, prior: isotropic(), knowledge: agrees, tau: 1 };

  test("a low-rank prior is the base prior times the likelihood of φ", async () => {
    const { gaussian } = await learnPrior(unlabelled, { ...options, rank: 2 });
    expect(worstGap(gaussian.loc, standard.mean)).toBeLessThan(0.03);
    expect(worstGap(covarianceOf(gaussian).flat(), standard.covariance)).toBeLessThan(0.015);
  });

  test("fixMeans learns the scales alone", async () => {
    const { gaussian } = await learnPrior(unlabelled, { ...options, fixMeans: true });
    expect([[...gaussian.loc], gaussian.factor]).toEqual([[0, 0, 0], undefined]);
    expect(gaussian.scale[2] * Math.sqrt(21)).toBeCloseTo(1, 0.8);
  });

  test("labels play no part", async () => {
    const learn = (y) => learnPrior({ source: { ...unlabelled.source, y } }, { ...options, steps: 20 });
    expect((await learn(source.y)).gaussian).toEqual((await learn(undefined)).gaussian);
  });

  test("a prior for another network is refused", async () => {
    const prior = await learnPrior(unlabelled, { ...options, steps: 1 });
    await expect(fit({ source }, { network: mlp([4]), posterior: meanField(), prior })).rejects.toThrow(
      /learned for kernel0 2×1.*kernel0 2×4/,
    );
  });
});
