import { tf } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { categorical, createTrainer, type DomainLoss, fit, mlp, obey, sgd, type Term } from "@shiftwise/nn";
import { auroc } from "@shiftwise/uncertainty";
import { dropout, ensemble, laplace, learnPrior, lowRank, map, meanField, sgld } from "@shiftwise/variational";
import { beforeAll, describe, expect, test } from "vitest";
import {
  anomalyScores,
  condition,
  domainVector,
  latentAnomaly,
  latentDomain,
  latentNetworkFromSpec,
} from "../src/latent-domain/index.js";
import { reloaded, rmse } from "./support.js";

const random = randomStream(createKey(1));
const mean = (values: ArrayLike<number>) => Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;

/** Column 0 gives the domain's slope away, but only on average. The label is that slope times column 1. */
function domain(slope: number, rows: number) {
  const x = Array.from({ length: rows }, () => [slope + random.normal(), random.normal(), random.normal()]);
  return { x, y: x.map((row) => slope * row[1]! + 0.1 * random.normal()) };
}
const join = (domains: { x: number[][]; y: number[] }[]) => ({
  x: domains.flatMap(({ x }) => x),
  y: domains.flatMap(({ y }) => y),
  domains: domains.flatMap(({ y }, id) => y.map(() => 7 * id)),
});
const SIZES = [400, 3, 60, 120, 1, 80, 200, 40, 90, 150, 30, 300];
const source = join(SIZES.map((rows, at) => domain(-2 + (4 * at) / 11, rows)));
const [falling, rising] = [domain(-1.3, 150), domain(1.3, 150)];
const SMALL = { hidden: [16], encoder: [8], dimensions: 2, rowsPerDomain: 48 };
const strict = {
  onWarning({ code, message }: { code: string; message: string }) {
    if (code === "JIT_FALLBACK") throw new Error(message);
  },
};

const increasing: DomainLoss = (h, x) =>
  h(x)
    .sub(h(x.add(tf.tensor1d([0, 0.5, 0]))))
    .relu()
    .sum(1);

test.each([
  ["map", map()],
  ["meanField", meanField({ klWeight: 0.1 })],
  ["lowRank", lowRank({ rank: 2, klWeight: 0.1 })],
  ["dropout", dropout()],
  ["ensemble", ensemble({ members: 2 })],
  ["sgld", sgld()],
  ["laplace", laplace()],
])("with %s it finds an unseen domain's slope, and survives saving", async (_, posterior) => {
  const model = await fit({ source }, { ...latentDomain(SMALL), posterior, steps: 600, ...strict });
  const conditioned = await condition(model, rising.x);
  const predicted = await conditioned.predict(rising.x);
  // Predicting 0 gives 1.3, and the best rule that sees one row at a time about 0.8.
  expect(rmse(predicted.mean, rising.y)).toBeLessThan(0.6);
  const loaded = await reloaded(conditioned);
  expect(await loaded.predict(rising.x)).toEqual(predicted);
  expect(await domainVector(await condition(loaded, falling.x), falling.x)).toEqual(
    await domainVector(model, falling.x),
  );
});

describe("a fitted model", () => {
  const train = () => fit({ source }, { ...latentDomain({ ...SMALL, encoderInputs: [0, 1] }), steps: 600 });
  let model: Awaited<ReturnType<typeof train>>;
  beforeAll(async () => void (model = await train()));

  test("reads neither the rows' order nor a column that is hidden from the encoder", async () => {
    const scrambled = rising.x.map(([a, b]) => [a!, b!, 50 * random.normal()]).reverse();
    const [plain, other] = [await domainVector(model, rising.x), await domainVector(model, scrambled)];
    for (const field of ["mean", "variance"] as const)
      plain[field].forEach((value, at) => expect(other[field][at]).toBeCloseTo(value, 6));
  });

  test("predicts each row alone once conditioned, and can be conditioned anew", async () => {
    const conditioned = await condition(await condition(model, falling.x), rising.x);
    const all = await (await condition(model, rising.x)).predict(rising.x);
    expect((await conditioned.predict([rising.x[5]!])).mean[0]).toBe(all.mean[5]);
  });

  test("doubts more when it has seen fewer rows of a domain", async () => {
    const doubt = async (rows?: number[][]) => mean((await (await condition(model, rows)).predict(rising.x)).epistemic);
    const many = await doubt(rising.x);
    expect(many).toBeGreaterThan(0);
    expect(await doubt([[0.5, 0, 0]])).toBeGreaterThan(2 * many);
    expect(await doubt()).toBeGreaterThan(2 * many);
  });

  test("is an average source domain until it is conditioned", async () => {
    const [slope] = (await model.predict([[0, 1, 0]])).mean;
    expect(Math.abs(slope!)).toBeLessThan(0.7);
  });

  test("refuses rows that it cannot read", async () => {
    await expect(condition(model, [])).rejects.toMatchObject({ code: "EMPTY_DATA" });
    await expect(condition(model, [[1, 2]])).rejects.toMatchObject({ code: "FEATURE_MISMATCH" });
    await expect(anomalyScores(model, rising.x)).rejects.toMatchObject({ code: "BAD_NETWORK" });
  });
});

test("batches estimate the mean over rows, and the sum over domains, without bias", async () => {
  const { network } = latentDomain({ ...SMALL, domainsPerBatch: 3, rowsPerDomain: 16 });
  const terms: Term[] = [
    { name: "rows", loss: ({ batch }) => batch.source.domains!.mul(batch.source.weights!).mean() },
    { name: "domains", loss: ({ batch }) => batch.source.sets!.shares.sum() },
  ];
  const trainer = await createTrainer({ source }, { network, terms, optimiser: sgd({ learningRate: 1e-9 }) });
  for (let step = 0; step < 3000; step++) trainer.step();
  const [perRow, perDomain] = (await trainer.losses()).terms;
  trainer.dispose();
  expect(perRow! / mean(source.domains)).toBeCloseTo(1, 1);
  expect((perDomain! * source.y.length) / SIZES.length).toBeCloseTo(1, 1);
});

test("each domain pays its KL once, whatever its size", async () => {
  const { network, terms } = latentDomain({ ...SMALL, domainsPerBatch: 12 });
  // An encoder of zeros gives every domain N(0, scale²).
  const init: typeof network.init = (parameters, key) => {
    const values = network.init(parameters, key);
    for (const [name, data] of Object.entries(values)) if (name.startsWith("set/")) data.fill(0);
    return values;
  };
  let last = 0;
  await fit(
    { source },
    {
      network: { ...network, init },
      terms,
      steps: 4,
      optimiser: sgd({ learningRate: 1e-9 }),
      onProgress: (progress) => (last = progress.terms[0]!),
    },
  );
  const scale = 1 / (1 + Math.exp(3)) + 1e-4;
  const kl = SMALL.dimensions * ((scale ** 2 - 1) / 2 - Math.log(scale));
  expect(last).toBeCloseTo((SIZES.length * kl) / source.y.length, 5);
});

test.each([
  ["regression", undefined, meanField({ klWeight: 0.1 })],
  ["classes", categorical(), laplace()],
])("a rule that the data contradicts binds in source and target domains: %s", async (_, likelihood, posterior) => {
  const { network, terms } = latentDomain(SMALL);
  const y = likelihood ? source.y.map((value) => Number(value > 0)) : source.y;
  const target = domain(-3, 100);
  const data = { source: { ...source, y }, target: { x: target.x } };
  const options = { network, likelihood, posterior, steps: 800, ...strict };
  const rule = Object.assign(increasing, { tolerance: 0.01, tau: 0.1 });
  const [free, ruled] = [
    await fit(data, { ...options, terms }),
    await fit(data, { ...options, terms: [...terms, obey(rule)] }),
  ];
  for (const { x } of [target, { x: source.x.slice(0, 400) }]) {
    const fall = async (model: typeof free) => (await (await condition(model, x)).violation(rule, { x })).mean;
    expect(await fall(ruled)).toBeLessThan(0.1 * (await fall(free)));
  }
});

test("it takes a prior that was learned over its first kernel", async () => {
  const { network, terms } = latentDomain({ ...SMALL, encoderInputs: [0, 1] });
  const blind: DomainLoss = (h, x) =>
    h(x)
      .sub(h(x.mul(tf.tensor1d([1, 1, 0]))))
      .square()
      .sum(1);
  const prior = await learnPrior(
    { source },
    { network, knowledge: blind, only: ["kernel0"], fixMeans: true, steps: 200, ...strict },
  );
  const model = await fit({ source }, { network, terms, prior, posterior: meanField({ klWeight: 0.1 }), steps: 600 });
  expect(rmse((await (await condition(model, rising.x)).predict(rising.x)).mean, rising.y)).toBeLessThan(0.6);
});

test("set-ups that cannot work are refused before training", async () => {
  const method = latentDomain(SMALL);
  const { x, y } = source;
  await expect(fit({ source: { x, y } }, method)).rejects.toMatchObject({ code: "BAD_DOMAINS" });
  await expect(fit({ source }, { ...method, holdOut: 0.1 })).rejects.toThrow(/whole domains/);
  await expect(fit({ source }, { ...method, groups: { "set/kernel0": "bayesian" } })).rejects.toThrow(/set\/kernel0/);
  await expect(fit({ source }, latentDomain({ encoderInputs: [3] }))).rejects.toThrow(/0 to 2/);
  await expect(condition(await fit({ source }, { network: mlp([]), steps: 1 }), x)).rejects.toThrow(/latentDomain/);
  expect(latentNetworkFromSpec({ kind: "mlp" })).toBeUndefined();
});

test("the autoencoder flags rows that are normal only in other domains", async () => {
  // Normal rows lie on a line, whose place is the domain's.
  const rowsAt = (place: number, rows: number) =>
    Array.from({ length: rows }, () => [random.normal(), place + 0.1 * random.normal(), 0.1 * random.normal() - place]);
  const places = Array.from({ length: 12 }, (_, at) => -2 + (4 * at) / 11);
  const x = places.flatMap((place) => [...rowsAt(place, 45), ...rowsAt(place + (place < 0 ? 1 : -1), 3)]);
  const data = {
    x,
    domains: x.map((_, at) => Math.floor(at / 48)),
    columns: { odd: x.map((_, at) => Number(at % 48 >= 45)) },
  };
  const model = await fit(
    { source: data },
    { ...latentAnomaly({ ...SMALL, code: 1, anomalies: "odd" }), steps: 800, ...strict },
  );
  const conditioned = await reloaded(await condition(model, rowsAt(0.7, 30)));
  const scores = await anomalyScores(conditioned, [...rowsAt(0.7, 50), ...rowsAt(-0.3, 50)]);
  expect(
    auroc(
      scores,
      Array.from(scores, (_, at) => Number(at >= 50)),
    ),
  ).toBeGreaterThan(0.95);
  await expect(fit({ source: data }, latentAnomaly({ code: 1, anomalies: "flag" }))).rejects.toThrow(/"flag"/);
});
