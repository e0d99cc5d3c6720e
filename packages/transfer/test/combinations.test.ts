import { toSparse } from "@shiftwise/core";
import { categorical, fit, mlp, obey } from "@shiftwise/nn";
import { posteriorFromSpec } from "@shiftwise/variational";
import { expect, test } from "vitest";
import {
  aada,
  aadaScores,
  adapters,
  addAdapter,
  balanceLabelled,
  coral,
  dann,
  distill,
  fineTune,
  importance,
  mmd,
  mme,
  tat,
  tlda,
  wdgrl,
} from "../src/adapt/index.js";
import { anomalyScores, condition, latentAnomaly, latentDomain } from "../src/latent-domain/index.js";
import { curve, reloaded, rows, side } from "./support.js";

const network = mlp([4]);
const onWarning = ({ message }: { message: string }) => expect.fail(message);
const quick = { network, steps: 20, batchSize: 16, onWarning };

test.each(["map", "mean-field", "low-rank", "dropout", "ensemble", "sgld", "laplace"])(
  "with the posterior %s every unlabelled method trains compiled beside a rule, and survives saving",
  async (kind) => {
    const posterior = posteriorFromSpec({ kind, members: 2, rank: 2, samples: 2, klWeight: 0.1 });
    const rule = obey((h, x) => h(x).sub(101).relu().sum(1), { tau: 1 });
    const { x } = rows(2, 60, curve, 0.5);
    const { data } = importance({ source: rows(1, 60, curve), target: { x } });
    const terms = [rule, dann(), wdgrl(), tat(), tlda(), coral(), mmd()];
    const model = await fit(data, { ...quick, posterior, terms });
    const predicted = await model.predict(x, { draws: 2 });
    expect(predicted.mean.every(Number.isFinite)).toBe(true);
    expect(await (await reloaded(model)).predict(x, { draws: 2 })).toEqual(predicted);
  },
  60_000,
);

/** Half of the cells are 0. */
function streams(form) {
  const stream = (seed: number, count: number) => {
    const { x, y } = rows(seed, count, side);
    return { x: form(x.map((row) => row.map((cell) => Math.max(cell, 0)))), y };
  };
  const source = { ...stream(1, 40), domains: Array.from({ length: 40 }, (_, row) => row % 2) };
  return { source, target: { x: stream(2, 30).x }, labelledTarget: stream(3, 6) };
}
const classes = { ...quick, likelihood: categorical() };
const chances = async (model, { target }) => (await (await model).predict(target.x)).probabilities.data;

test.each(
  Object.entries({
    "fine-tuning and distillation": async (data) => {
      const tuned = await fit({ source: data.labelledTarget }, { ...quick, ...fineTune(await fit(data, classes)) });
      return chances(fit(data, { ...classes, terms: [distill(tuned, { hints: 1 })] }), data);
    },
    "adapters and mme": (data) => {
      const cosine = mme(network);
      const joint = adapters(balanceLabelled(data), cosine.network);
      return chances(fit(joint.data, { ...classes, network: joint.network, terms: cosine.terms }), data);
    },
    aada: async (data) => (await aadaScores(await fit(data, { ...classes, terms: [aada()] }), data.target.x)).scores,
    "latent domains": async (data) =>
      chances(condition(await fit(data, { ...classes, ...latentDomain({ hidden: [4] }) }), data.target.x), data),
    anomalies: async ({ source: { x, domains }, target }) =>
      anomalyScores(await fit({ source: { x, domains } }, { ...quick, ...latentAnomaly({ code: 1 }) }), target.x),
  }),
)(
  "%s: sparse rows give what dense ones do",
  async (_, run) => {
    const [dense, sparse] = [await run(streams((x) => x)), await run(streams(toSparse))];
    expect(sparse).toHaveLength(dense.length);
    dense.forEach((value, at) => expect(sparse[at]).toBeCloseTo(value, 4));
  },
  60_000,
);

test("what cannot wrap a latent-domain network is refused by name", async () => {
  const data = streams((x) => x);
  const latent = latentDomain({ hidden: [4] });
  const model = await fit(data, { ...classes, ...latent });
  expect(() => mme(latent.network)).toThrow(/mme cannot be put on a latent-domain network/);
  expect(() => adapters(data, latent.network)).toThrow(/Adapters cannot be put on/);
  expect(() => addAdapter(model)).toThrow(/Adapters cannot be put on/);
  expect(() => fineTune(model)).toThrow(/Fine-tuning cannot be put on/);
});
