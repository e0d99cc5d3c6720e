import { createKey, randomStream } from "@shiftwise/core";
import { decreasing, ignore, increasing, obey } from "@shiftwise/domain-losses";
import { categorical, createModel, createTrainer, fit, gaussian, mlp, pointEstimate, sgd } from "@shiftwise/nn";
import { layerScaled, learnPrior, lowRank, meanField } from "@shiftwise/variational";
import { describe, expect, test } from "vitest";
import { workloads } from "../src/benchmarks/step-time.js";

const distance = (a, b) => Math.sqrt(a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0));

/** Three steps, compiled and eager, must give the same losses and move the parameters the same way. */
async function expectSameSteps(data, options) {
  const [compiled, eager] = await Promise.all(
    [true, false].map(async (compile) => {
      const trainer = await createTrainer(data, { ...options, compile });
      expect(trainer.compiled).toBe(compile);
      const start = await trainer.snapshot();
      for (let step = 0; step < 3; step++) trainer.step();
      const result = { start, end: await trainer.snapshot(), ...(await trainer.losses()) };
      trainer.dispose();
      return result;
    }),
  );
  expect(compiled.loss / eager.loss).toBeCloseTo(1, 3);
  for (const folder of ["posterior", "fixed"]) {
    for (const [name, { data: end }] of Object.entries(eager.end[folder])) {
      const moved = distance(end, eager.start[folder][name].data);
      expect(distance(end, compiled.end[folder][name].data), name).toBeLessThan(0.02 * moved);
    }
  }
}

describe("the compiled step equals the eager one", () => {
  test.each(Object.entries(workloads()))("on the %s workload", (_, { data, options }) =>
    expectSameSteps(data, options),
  );

  const random = randomStream(createKey(1));
  const rows = (count) => Array.from({ length: count }, () => Array.from({ length: 7 }, () => random.normal()));
  const x = rows(21);
  const LIKELIHOODS = {
    constant: [gaussian(), x.map(([a]) => a)],
    "by-row": [gaussian({ noise: "by-row" }), x.map(([a]) => a)],
    categorical: [categorical(), x.map((_, row) => row % 3)],
  };
  const POSTERIORS = { point: pointEstimate(), "mean-field": meanField(), "low-rank": lowRank({ rank: 3 }) };
  const losses = [
    increasing(0, { output: 0 }),
    decreasing(1, { output: 0 }),
    ignore(2),
    ignore([3, 4], { form: "probe", relative: true }),
  ];

  test.each([
    ["relu", 5, "constant", "mean-field"],
    ["relu", 9, "categorical", "low-rank"],
    ["tanh", 5, "by-row", "low-rank"],
    ["tanh", 9, "categorical", "point"],
    ["softplus", 5, "categorical", "mean-field"],
    ["gelu", 9, "by-row", "point"],
    ["gelu", 5, "categorical", "low-rank"],
  ])(
    "with %s, width %d, a %s likelihood, a %s posterior, a learned prior and every rule",
    async (activation, width, kind, posterior) => {
      const [likelihood, y] = LIKELIHOODS[kind];
      const data = { source: { x, y, weights: x.map((_, row) => row + 1) }, target: { x: rows(6) } };
      const common = { network: mlp([width, 6], { activation }), likelihood, batchSize: 10 };
      const prior = await learnPrior(data, { ...common, prior: layerScaled(), knowledge: losses, rank: 2, steps: 20 });
      const terms = losses.map((loss) => obey(loss, { tau: 1, near: 1 }));
      // Unlike Adam, SGD shows a gradient's size as well as its sign.
      const options = {
        ...common,
        prior,
        terms,
        posterior: POSTERIORS[posterior],
        optimiser: sgd({ learningRate: 0.01 }),
      };
      await expectSameSteps(data, options);

      const model = await fit(data, { ...options, steps: 3 });
      const [fast, slow] = [
        await model.sample(x, { draws: 2 }),
        await createModel(model, { compile: false }).sample(x, { draws: 2 }),
      ];
      expect(distance(fast.means[0].data, slow.means[0].data)).toBeLessThan(1e-4);
    },
  );
});
