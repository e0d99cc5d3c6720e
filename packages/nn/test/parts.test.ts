import { normal, tensorKey, tf, useBackend } from "@shiftwise/backend";
import { createKey } from "@shiftwise/core";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import {
  adam,
  categorical,
  createModel,
  fit,
  gaussian,
  likelihoodFromSpec,
  mlp,
  networkFromSpec,
  obey,
  pointEstimate,
  sgd,
} from "../src/index.js";
import { shuffledBatches } from "../src/training/batches.js";
import { line, mean, rmse, table } from "./data.js";

beforeAll(() => useBackend());

describe("optimisers", () => {
  function descend(optimiser, gradients) {
    let next = { params: { w: tf.scalar(1) }, state: optimiser.init({ w: tf.scalar(1) }) };
    gradients.forEach((gradient, at) => {
      const clock = { learningRate: tf.scalar(0.1), count: tf.scalar(at + 1) };
      next = optimiser.update(next.params, { w: tf.scalar(gradient) }, next.state, clock);
    });
    return next.params.w.dataSync()[0];
  }

  test("Adam follows the paper's update", () => {
    const second = (0.09 * 2 - 0.1) / 0.19 / Math.sqrt((0.000999 * 4 + 0.001) / 0.001999);
    expect(descend(adam(), [2, -1])).toBeCloseTo(1 - 0.1 - 0.1 * second, 4);
  });

  test("SGD gathers momentum", () => expect(descend(sgd({ momentum: 0.5 }), [2, 1])).toBeCloseTo(0.6, 6));
});

test("batches are full, and each pass holds every row once", () => {
  const sizes = fc.integer({ min: 1, max: 40 });
  fc.assert(
    fc.property(sizes, sizes, (rows, batchSize) => {
      const ids = { rows, cols: 1, data: Float32Array.from({ length: rows }, (_, at) => at) };
      const batches = shuffledBatches({ x: ids, y: ids }, batchSize, createKey(rows));
      const seen = [];
      for (let step = 0; seen.length < 2 * rows; step++) {
        const { x, y } = batches.at(step);
        expect([x.length, y]).toEqual([batchSize, x]);
        seen.push(...x);
      }
      expect(seen.slice(rows, 2 * rows).sort((a, b) => a - b)).toEqual([...ids.data]);
    }),
    { seed: 1 },
  );
});

test("frozen parameters keep their start, and point ones are learned outside the posterior", async () => {
  const options = { network: mlp([4]), groups: { kernel0: "frozen", bias1: "point" } };
  const [short, long] = await Promise.all([2, 50].map((steps) => fit({ source: line(1) }, { ...options, steps })));
  expect(long.members[0].fixed.kernel0).toEqual(short.members[0].fixed.kernel0);
  expect(long.members[0].fixed.bias1).not.toEqual(short.members[0].fixed.bias1);
  expect(long.members[0].posterior.loc.shape).toEqual([8]);
});

describe("terms", () => {
  test("a term's own parameters follow its own loss alone, and the fitted model keeps them", async () => {
    const tracker = {
      name: "tracker",
      // Were this gradient shared, it would pull the parameter down without end.
      loss: ({ params }) => params.centre,
      own: {
        init: () => ({ centre: tf.scalar(0) }),
        loss: ({ batch, params, outputs }) =>
          batch.target.x.sub(params.centre).square().mean().add(outputs("source").output.mean().mul(100)),
        optimiser: sgd({ learningRate: 0.25, momentum: 0 }),
        steps: 3,
      },
    };
    const data = { source: line(2), target: { x: [3, 5] } };
    const options = { network: mlp([]), steps: 2 };
    const model = await fit(data, { ...options, terms: [tracker] });
    // Each of the six updates halves the distance to the target's mean.
    expect(model.members[0].terms["0/centre"].data[0]).toBeCloseTo(4 * (1 - 0.5 ** 6), 5);
    expect(
      rmse(model.members[0].posterior.loc.data, (await fit(data, options)).members[0].posterior.loc.data),
    ).toBeLessThan(1e-6);
  });

  test("without a likelihood, a term can train an autoencoder", async () => {
    const x = line(3).x.map(([value]) => [value, -2 * value]);
    const terms = [
      { name: "rebuild", loss: ({ batch, outputs }) => outputs("source").output.sub(batch.source.x).square().mean() },
    ];
    const model = await fit({ source: { x } }, { network: mlp([8]), terms, steps: 800 });
    const { mean, aleatoric } = await model.predict([[1, -2]]);
    expect(rmse(mean, [1, -2])).toBeLessThan(0.05);
    expect([...aleatoric]).toEqual([0, 0]);
  });

  test("a user's domain loss sees label units and raw columns, on source and target rows", async () => {
    const source = {
      ...table(4, 100, 1, (_, random) => 50 + random.normal()),
      columns: { dose: new Array(100).fill(NaN) },
    };
    const target = { x: [8, 9, 10], columns: { dose: [60, 60, 60] } };
    const atLeastDose = (h, x, _, { dose }) => dose.values.sub(h(x).flatten()).relu().mul(tf.sub(1, dose.missing));
    const free = await fit({ source, target }, { network: mlp([16]), steps: 500 });
    const bound = await fit(
      { source, target },
      { network: mlp([16]), steps: 1500, terms: [obey(atLeastDose, { tau: 1 })] },
    );
    expect((await free.violation(atLeastDose, target)).share).toBe(1);
    expect((await bound.violation(atLeastDose, target)).mean).toBeLessThan(0.01);
    expect(mean((await bound.predict(source.x)).mean)).toBeCloseTo(50, 0);
  });

  test.each([
    ["exponential", 6],
    ["half-normal", 18],
    ["gamma", 6 + 0.5 * Math.log(61)],
  ])("the %s likelihood prices φ = 3 at τ = 0.5 as %d", async (likelihood, price) => {
    const terms = [obey((_, x) => tf.fill([x.shape[0]], 3), { tau: 0.5, likelihood })];
    let seen;
    await fit({ source: line(5) }, { network: mlp([]), steps: 1, terms, onProgress: (event) => (seen = event.terms) });
    expect(seen).toEqual([expect.closeTo(price, 5)]);
  });

  test("a domain loss of the wrong shape, or a missing stream, is refused by name", async () => {
    const run = (term) => fit({ source: line(6) }, { network: mlp([2]), terms: [term] });
    const outer = (h, x) => h(x).sub(x.flatten());
    await expect(run(obey(outer))).rejects.toThrow(/"outer" returned shape \[64, 64\]/);
    await expect(run({ name: "align", loss: ({ outputs }) => outputs("target").features.mean() })).rejects.toThrow(
      /needs target rows/,
    );
  });
});

describe("the posterior's hooks", () => {
  const extended = (inference, posterior = {}) => ({
    ...pointEstimate(),
    bind: (setup) => ({ ...pointEstimate().bind(setup), ...inference }),
    ...posterior,
  });

  test("members start apart, and so disagree far from the data", async () => {
    const posterior = extended({}, { members: 3 });
    const model = await fit({ source: line(7) }, { network: mlp([16], { activation: "tanh" }), posterior, steps: 500 });
    const { epistemic } = await model.predict([0, 30]);
    expect(model.members).toHaveLength(3);
    expect(epistemic[1]).toBeGreaterThan(5 * epistemic[0]);
  });

  test("update replaces the optimiser, collect keeps states, and finish has the last word", async () => {
    const posterior = extended({
      init: () => ({ loc: tf.zeros([2]) }),
      update: ({ loc }) => ({ loc: loc.add(0.125) }),
      toMember: (params) => params,
      penalty: ({ loc }) => loc.sum().mul(-1e6),
      collect: (step) => step % 4 === 0,
      finish: async ({ loc }, { source }) => ({
        loc: { ...loc, data: loc.data.map((value) => value + source.x.rows) },
      }),
    });
    const model = await fit({ source: line(8) }, { network: mlp([]), posterior, steps: 9 });
    expect(model.members.map((member) => member.posterior.loc.data[0])).toEqual([200.5, 201]);
  });

  test("one dropout mask serves all rows of a draw, and differs between draws", async () => {
    const posterior = extended({}, { pointMasses: false, draw: ({ loc }) => ({ weights: loc, dropout: 0.5 }) });
    const model = await fit({ source: line(9) }, { network: mlp([64]), posterior, steps: 5 });
    const { means } = await model.sample([1, 1], { draws: 50 });
    expect(means.every(({ data }) => data[0] === data[1])).toBe(true);
    expect(new Set(means.map(({ data }) => data[0])).size).toBe(50);
    expect((await createModel(model).sample([1, 1], { draws: 50 })).means).toEqual(means);
  });
});

test("specs rebuild networks and likelihoods", async () => {
  const model = await fit(
    { source: line(10) },
    { network: mlp([4], { activation: "gelu" }), likelihood: gaussian({ noise: "by-row" }), steps: 20 },
  );
  const viaJson = ({ spec }) => JSON.parse(JSON.stringify(spec));
  const { network, likelihood } = model.architecture;
  const architecture = {
    ...model.architecture,
    network: networkFromSpec(viaJson(network)),
    likelihood: likelihoodFromSpec(viaJson(likelihood)),
  };
  expect(await createModel({ ...model, architecture }).predict([0.5])).toEqual(await model.predict([0.5]));
  expect(likelihoodFromSpec(viaJson(categorical({ classes: 3 }).bind())).outputs).toBe(3);
  expect(() => networkFromSpec({ kind: "other" })).toThrow(/no built-in network/);
});

test("dropout keeps the mean of its units", () => {
  const network = mlp([4000]);
  const params = {
    kernel0: tf.ones([1, 4000]),
    bias0: tf.zeros([4000]),
    kernel1: normal(tensorKey([1, 2]), [4000, 1]),
    bias1: tf.zeros([1]),
  };
  const { features } = network.apply(params, tf.ones([2, 1]), {
    key: tensorKey([3, 4]),
    training: true,
    dropout: 0.25,
  });
  const [first, second] = features.arraySync();
  expect(mean(first)).toBeCloseTo(1, 1);
  expect(mean(first.map((unit) => Number(unit === 0)))).toBeCloseTo(0.25, 1);
  expect(first).not.toEqual(second);
});
