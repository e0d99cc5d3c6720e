import { createKey, randomStream } from "@shiftwise/core";
import { categorical, convnet, fit, gaussian, mlp } from "@shiftwise/nn";
import { expect, test } from "vitest";
import { isotropic, laplace, map } from "../src/index.js";

const random = randomStream(createKey(1));
const rowsOf = (count, cols) =>
  Array.from({ length: count }, () => Array.from({ length: cols }, () => random.normal()));

test("a regression's mean and noise are the mode's, for each label column", async () => {
  const x = rowsOf(50, 2);
  const predict = async (posterior) => {
    const options = { network: mlp([8]), likelihood: gaussian({ noise: "by-row" }), posterior, steps: 200 };
    const model = await fit({ source: { x, y: x.map(([a, b]) => [a * b, a + b]) } }, options);
    return model.predict([[3, -3]], { draws: 5 });
  };
  const [around, mode] = [await predict(laplace()), await predict(map())];
  for (const column of [0, 1]) {
    expect(around.mean[column]).toBeCloseTo(mode.mean[column], 4);
    expect(around.aleatoric[column]).toBeCloseTo(mode.aleatoric[column], 5);
    expect(around.epistemic[column]).toBeGreaterThan(0.001);
  }
});

test("a classifier's draws keep a rule, and their doubt where the rule says nothing", async () => {
  const x = rowsOf(40, 2);
  const source = { x, y: x.map(([a, b]) => Number(b - a + random.normal() > 0)) };
  const flat = {
    name: "no slope in the first input",
    loss: ({ h, batch }) =>
      h(batch.source.x.add([1, 0]))
        .sub(h(batch.source.x))
        .abs()
        .mean()
        .mul(100),
  };
  const doubts = async (terms) => {
    const options = { network: mlp([]), likelihood: categorical(), prior: isotropic(), posterior: laplace(), terms };
    const { means } = await (
      await fit({ source }, options)
    ).sample(
      [
        [0, 0],
        [1, 0],
        [0, 1],
      ],
      { draws: 200 },
    );
    const logOdds = (data, row) => Math.log(data[2 * row + 1] / data[2 * row]);
    return [1, 2].map((row) => {
      const slopes = means.map(({ data }) => logOdds(data, row) - logOdds(data, 0));
      return Math.max(...slopes) - Math.min(...slopes);
    });
  };
  const [free, ruled] = [await doubts([]), await doubts([flat])];
  expect(ruled[0]).toBeLessThan(0.02 * free[0]);
  expect(ruled[1]).toBeGreaterThan(0.5 * free[1]);
});

test.each([
  ["too many weights for one covariance", mlp([120]), 10],
  ["convolutions", convnet({ image: { height: 4, width: 4 }, blocks: [{ filters: 8 }], hidden: [20] }), 1],
])("it classifies with %s", async (_, network, blocks) => {
  const x = rowsOf(200, 16);
  const y = x.map((_, row) => row % 10);
  y.forEach((label, row) => (x[row][label] += 8));
  const model = await fit(
    { source: { x, y } },
    { network, likelihood: categorical(), posterior: laplace(), steps: 300 },
  );
  const { classes, epistemic } = await model.predict(x);
  expect(model.members[0].posterior.factor.shape[0]).toBe(blocks);
  expect(y.filter((label, row) => label === classes[row]).length).toBeGreaterThan(180);
  expect(Math.min(...epistemic)).toBeGreaterThan(0);
});
