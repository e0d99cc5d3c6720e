import { tf, useBackend, valueAndGradients } from "@shiftwise/backend";
import { expect, test } from "vitest";
import { categorical, fit, gaussian, mlp, pointEstimate } from "../src/index.js";
import { mean, table } from "./data.js";

test("each member holds out rows of its own, which count neither in training nor in N", async () => {
  const ids = Array.from({ length: 20 }, (_, id) => id);
  const seen = [];
  const posterior = {
    ...pointEstimate(),
    members: 4,
    bind(setup) {
      expect(setup.rows).toBe(15);
      const finish = async (member, { source }) => (seen.push([...source.x.data]), member);
      return { ...pointEstimate().bind(setup), finish };
    },
  };
  // With one indicator per row, a row that no batch held leaves its weight where it started.
  const x = ids.map((id) => ids.map((other) => Number(id === other)));
  const network = { ...mlp([]), init: () => ({ kernel0: new Float32Array(20), bias0: new Float32Array(1) }) };
  const model = await fit({ source: { x, y: ids } }, { network, posterior, holdOut: 0.25, steps: 5 });
  const untouched = model.members.map(({ posterior }) => ids.filter((id) => posterior.loc.data[id] === 0));
  expect(untouched.flat().sort((a, b) => a - b)).toEqual(ids);
  expect(seen.map((cells) => cells.length)).toEqual([300, 300, 300, 300]);
});

test("calibrateNoise gives the noise the size of the errors on the validation rows", async () => {
  const noisy = (seed, sd) => table(seed, 300, 1, ([x], random) => x + sd * random.normal());
  const [source, validation] = [noisy(1, 0.1), noisy(2, 2)];
  const model = await fit({ source, validation }, { network: mlp([]), calibrateNoise: true, steps: 500 });
  const predicted = await model.predict(validation.x);
  const error = Math.sqrt(mean(validation.y.map((y, row) => (y - predicted.mean[row]) ** 2)));
  expect(predicted.aleatoric[0] / error).toBeCloseTo(1, 2);
});

test.each([0, 0.5, 1])("with beta %d, a row pulls on its mean in proportion to variance ^ (beta - 1)", async (beta) => {
  await useBackend();
  const likelihood = gaussian({ noise: "by-row", beta, centre: [0], scale: [1] }).bind();
  const output = tf.tensor2d([0, 10, 0, 20], [2, 2]);
  const loss = (given) => likelihood.negLogLikelihood(given.output, tf.ones([2, 1]), {}).sum();
  const [[narrow], [wide]] = valueAndGradients(loss, { output }).gradients.output.arraySync();
  expect(wide / narrow).toBeCloseTo(4 ** (beta - 1), 3);
});

const source = { x: [0, 1, 2, 3], y: [0, 1, 0, 1] };
test.each([
  [{ source }, () => ({ holdOut: 0.01 }), /holdOut is 0.01.*4 labelled source rows/],
  [{ source, validation: source }, () => ({ holdOut: 0.5 }), /Both holdOut and validation/],
  [{ source }, () => ({ calibrateNoise: true }), /calibrateNoise needs held-out rows/],
  [{ source }, () => ({ holdOut: 0.5, calibrateNoise: true, likelihood: categorical() }), /likelihood with noise/],
  [{ source }, () => ({ likelihood: gaussian({ beta: 0.5 }) }), /beta is 0.5.*by-row/],
])("settings that cannot work are refused: %#", async (data, options, message) => {
  await expect(async () => fit(data, { network: mlp([]), ...options() })).rejects.toThrow(message);
});
