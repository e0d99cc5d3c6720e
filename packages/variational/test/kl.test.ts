import { subkey, tensorKey, tf, useBackend, valueAndGradients } from "@shiftwise/backend";
import { cholesky, toMatrix } from "@shiftwise/core";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { gaussianWeights } from "../src/gaussian/gaussian.js";
import { isotropic, layerScaled } from "../src/index.js";
import { klFrom } from "../src/gaussian/kl.js";
import reference from "./fixtures/gaussian-kl.json";

beforeAll(() => useBackend());

// The fixture's factors are [size, rank].
const factorRows = ({ factor }) => factor[0].map((_, row) => factor.map((cells) => cells[row]));
const asPrior = (g, lowRank = true) => ({
  loc: Float32Array.from(g.loc),
  scale: Float32Array.from(g.scale),
  factor: lowRank
    ? { rows: g.factor[0].length, cols: g.loc.length, data: Float32Array.from(factorRows(g).flat()) }
    : undefined,
});
const asGuide = (g, lowRank = true) => ({
  loc: tf.tensor(g.loc),
  logScale: tf.tensor(g.scale).log(),
  ...(lowRank && { shape: tf.tensor(factorRows(g)).div(tf.tensor(g.scale)) }),
});
const covariance = ({ scale, factor }) =>
  factor.map((a, i) =>
    factor.map((b, j) => a.reduce((sum, value, k) => sum + value * b[k], i === j ? scale[i] ** 2 : 0)),
  );
const value = (tensor) => tensor.dataSync()[0];

test.each(Object.entries(reference.kl))("KL(%s) matches PyTorch", (name, expected) => {
  const [q, p] = name.split(" || ").map((kind) => kind === "lowRank");
  expect(value(klFrom(asPrior(reference.p, p))(asGuide(reference.q, q)))).toBeCloseTo(expected, 4);
});

test("KL is summed over weights, not averaged", () => {
  const kl = klFrom({ loc: new Float32Array(100), scale: new Float32Array(100).fill(1) });
  expect(value(kl({ loc: tf.ones([100]), logScale: tf.zeros([100]) }))).toBeCloseTo(50, 4);
});

test("KL is zero from a Gaussian to itself, and never negative", () => {
  const list = (min, max, length) =>
    fc.array(fc.double({ min, max, noNaN: true }), { minLength: length, maxLength: length });
  const gaussians = fc.record({
    loc: list(-2, 2, 5),
    scale: list(0.3, 2, 5),
    factor: fc.array(list(-1, 1, 3), { minLength: 5, maxLength: 5 }),
  });
  fc.assert(
    fc.property(gaussians, gaussians, (q, p) => {
      expect(value(klFrom(asPrior(q))(asGuide(q)))).toBeCloseTo(0, 3);
      expect(value(klFrom(asPrior(p))(asGuide(q)))).toBeGreaterThan(-1e-3);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("the low-rank KL's gradient matches finite differences", () => {
  const kl = klFrom(asPrior(reference.p));
  const q = asGuide(reference.q);
  const { gradients } = valueAndGradients(kl, q);
  for (const [name, param] of Object.entries(q)) {
    gradients[name].dataSync().forEach((slope, at) => {
      const nudge = tf.oneHot(at, param.size).toFloat().reshape(param.shape).mul(0.01);
      const difference = value(kl({ ...q, [name]: param.add(nudge) })) - value(kl({ ...q, [name]: param.sub(nudge) }));
      expect(slope).toBeCloseTo(difference / 0.02, 2);
    });
  }
});

test("a low-rank prior's density is that of its full covariance", () => {
  const factored = cholesky(toMatrix(covariance(reference.p)));
  const gap = reference.q.loc.map((loc, at) => loc - reference.p.loc[at]);
  const distance = factored.solve(toMatrix(gap)).data.reduce((sum, solved, at) => sum + solved * gap[at], 0);
  const expected = -0.5 * (distance + factored.logDeterminant + 6 * Math.log(2 * Math.PI));
  expect(value(gaussianWeights(asPrior(reference.p)).logProb(tf.tensor(reference.q.loc)))).toBeCloseTo(expected, 4);
});

test("a low-rank prior's draws have its covariance", () => {
  const prior = gaussianWeights(asPrior(reference.p));
  const key = tensorKey([1, 2]);
  const draws = tf.stack(Array.from({ length: 4000 }, (_, at) => tf.tidy(() => prior.sample(subkey(key, at)))));
  const centred = draws.sub(tf.tensor(reference.p.loc));
  const error = centred
    .matMul(centred, true, false)
    .div(4000)
    .sub(tf.tensor(covariance(reference.p)));
  expect(value(error.abs().max())).toBeLessThan(0.4);
});

test("isotropic and layer-scaled priors have the scales that they name", () => {
  const layout = [
    { name: "kernel", shape: [2, 1], scale: 0.25 },
    { name: "gain", shape: [1], scale: 0.5, centre: 1 },
  ];
  expect([...isotropic({ scale: 10 }).over(layout).gaussian.scale]).toEqual([10, 10, 10]);
  const { loc, scale } = layerScaled({ gain: 2 }).over(layout).gaussian;
  expect([[...loc], [...scale]]).toEqual([
    [0, 0, 1],
    [0.5, 0.5, 1],
  ]);
});
