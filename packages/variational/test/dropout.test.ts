import { tf } from "@shiftwise/backend";
import { fit, mlp, modelFromSafetensors, modelToSafetensors } from "@shiftwise/nn";
import { expect, test } from "vitest";
import { dropout, posteriorFromSpec } from "../src/index.js";

const x = Array.from({ length: 40 }, (_, row) => [row / 20 - 1]);
const train = () =>
  fit({ source: { x, y: x.map(([a]) => a) } }, { network: mlp([40]), posterior: dropout({ rate: 0.5 }), steps: 200 });

test("dropout's passes differ from each other, and repeat under one seed and after loading", async () => {
  const passes = async (model) => (await model.sample([[0.5]], { draws: 50 })).means.map(({ data }) => data[0]);
  const model = await train();
  const first = await passes(model);
  expect(new Set(first).size).toBeGreaterThan(40);
  expect(await passes(await train())).toEqual(first);
  expect(await passes(await modelFromSafetensors(modelToSafetensors(model), { posteriorFromSpec }))).toEqual(first);
});

test("a term sees one mask for all rows, so that a rule can compare them", async () => {
  const twins = { name: "twins", loss: ({ h }) => tf.moments(h(tf.ones([8, 1]))).variance };
  const seen = [];
  const options = { network: mlp([40]), posterior: dropout({ rate: 0.5 }), terms: [twins], steps: 5 };
  await fit({ source: { x, y: x } }, { ...options, onProgress: ({ terms }) => seen.push(...terms) });
  expect(Math.max(...seen)).toBeLessThan(1e-10);
});
