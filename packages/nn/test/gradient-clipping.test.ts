import { tf, useBackend } from "@shiftwise/backend";
import { expect, test } from "vitest";
import { fit, gaussian, mlp, obey } from "../src/index.js";
import { clipGradients } from "../src/training/gradient-clipping.js";
import { rmse, table } from "./data.js";

test("only a gradient far longer than the recent ones is shortened, and it counts as the shortened one", async () => {
  await useBackend();
  const after = (a, b) => {
    const { gradients, recent } = clipGradients({ a: tf.scalar(a), b: tf.scalar(b) }, tf.scalar(25));
    return [gradients.a, gradients.b, recent].map((each) => +each.dataSync()[0].toFixed(3));
  };
  expect(after(9, 12)).toEqual([9, 12, 27]);
  expect(after(3e6, 4e6)).toEqual([12, 16, 28.75]);
});

test.each([0, 1, 2, 3])("a few unusual rows do not wreck a fit with noise by row: seed %d", async (seed) => {
  // A line with a noise of 0.1. Each further column is 0 but for a few rows, as a standardised rare event is.
  const { x, y } = table(1, 1000, 21, ([a], random) => a + 0.1 * random.normal());
  const source = { x: x.map(([a, ...rest]) => [a, ...rest.map((value) => (value > 2.6 ? 15 : 0))]), y };
  const likelihood = gaussian({ noise: "by-row" });
  const model = await fit({ source }, { network: mlp([50, 50]), likelihood, steps: 1500, seed });
  const usual = x.map(([a]) => [a, ...new Array(20).fill(0)]);
  const { mean } = await model.predict(usual);
  expect(rmse(mean, y)).toBeLessThan(0.11);
});

test.each([0, 1, 2, 3])("a tuned rule that is seldom broken does not wreck a fit: seed %d", async (seed) => {
  // The first violation seen is slight, so the rule gets a weight in the thousands.
  const rows = (seed) => table(seed, 1000, 2, ([a, b], random) => a + Math.sin(2 * b) + 0.1 * random.normal());
  const terms = [obey((h, x) => h(x).flatten().sub(3).relu())];
  const model = await fit({ source: rows(seed) }, { network: mlp([50, 50]), terms, steps: 600, seed });
  expect(rmse((await model.predict(rows(9).x)).mean, rows(9).y)).toBeLessThan(0.2);
});
