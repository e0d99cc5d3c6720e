import { tf, useBackend } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { beforeAll, expect, test } from "vitest";
import { categorical, fit, likelihoodFromSpec, mlp } from "../src/index.js";
import { toLayersModel } from "../src/layers/index.js";

beforeAll(() => useBackend());

/** On the host, and as a tensor. */
function cutBothWays(limits, logits) {
  const likelihood = likelihoodFromSpec(categorical({ classes: logits.length, limits }).bind().spec);
  const { mean } = likelihood.decode({ rows: 1, cols: logits.length, data: Float64Array.from(logits) });
  return [Array.from(mean.data), Array.from(likelihood.link(tf.tensor2d([logits])).dataSync())];
}
const near = (chances) => chances.map((chance) => expect.closeTo(chance, 3));

test.each([
  [{ min: [0, 0.1], max: [1, 0.9] }, [0.3, 0.7], [0.3, 0.7]],
  [{ min: [0, 0.1], max: [1, 0.9] }, [1e-90, 1], [0.1, 0.9]],
  [{ min: [0.4, 0, 0], max: [1, 1, 1] }, [0.1, 0.6, 0.3], [0.4, 0.4, 0.2]],
  // Raising the first class brings the second back inside, or takes it outside.
  [{ min: [0.4, 0, 0], max: [1, 0.5, 1] }, [0.1, 0.6, 0.3], [0.4, 0.4, 0.2]],
  [{ min: [0.4, 0, 0.25], max: [1, 1, 1] }, [0.1, 0.6, 0.3], [0.4, 0.35, 0.25]],
])("under %j, %j becomes %j", (limits, free, cut) => {
  expect(cutBothWays(limits, free.map(Math.log))).toEqual([near(cut), near(cut)]);
});

test("any chances end inside any limits, and sum to 1", () => {
  const random = randomStream(createKey(1));
  const four = (draw) => Array.from({ length: 4 }, draw);
  for (let turn = 0; turn < 200; turn++) {
    const limits = { min: four(() => 0.25 * random.uniform()), max: four(() => 0.25 + 0.3 * random.uniform()) };
    const [host, tensor] = cutBothWays(
      limits,
      four(() => 3 * random.normal()),
    );
    expect(tensor).toEqual(near(host));
    expect(host.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 12);
    expect(host.every((chance, at) => chance > limits.min[at] - 1e-4 && chance < limits.max[at] + 1e-4)).toBe(true);
  }
});

test("rows at a limit keep their order", () => {
  const chance = (logit) => cutBothWays({ min: [0, 0], max: [1, 0.6] }, [0, logit])[0][1];
  expect(chance(3)).toBeGreaterThan(chance(2));
});

test("limits that leave no room are refused, and so is an export that would lose them", async () => {
  expect(() => categorical({ classes: 2, limits: { min: [0.6, 0.6], max: [1, 1] } }).bind()).toThrow("sum to 1");
  const likelihood = categorical({ limits: { min: [0, 0.1], max: [1, 1] } });
  const model = await fit({ source: { x: [0, 1], y: [0, 1] } }, { network: mlp([]), likelihood, steps: 1 });
  await expect(toLayersModel(model)).rejects.toMatchObject({ code: "CANNOT_EXPORT" });
});
