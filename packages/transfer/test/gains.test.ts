// Methods against their absence. Those not here are compared in unlabelled, fine-tune, few-labels and mix-style.test.ts.
import { createKey, randomStream } from "@shiftwise/core";
import { categorical, fit, mlp } from "@shiftwise/nn";
import { ESTIMATORS } from "@shiftwise/shift/density-ratio";
import { expect, test } from "vitest";
import { aada, adapters, balanceLabelled, importance, mme } from "../src/adapt/index.js";
import { curve, rmse, rows, tilted } from "./support.js";
import { targetError } from "./unlabelled-support.js";

const errorOn = async ({ x, y }, model) => rmse((await (await model).predict(x)).mean, y);

test.each(Object.keys(ESTIMATORS))(
  "importance by %s fits a line to the target's side of a parabola",
  async (estimator) => {
    const parabola = (a) => a ** 2;
    const [source, target] = [rows(1, 300, parabola), rows(2, 300, parabola, 1)];
    const options = { network: mlp([]), steps: 500 };
    const { data } = importance({ source, target: { x: target.x } }, { estimator });
    const [on, off] = [await errorOn(target, fit(data, options)), await errorOn(target, fit({ source }, options))];
    expect(on).toBeLessThan(0.8 * off);
  },
);

test("aada wins back part of what an offset costs", async () => {
  const [on, off] = [await targetError("regression", 2, { terms: [aada()] }), await targetError("regression", 2, {})];
  expect(on).toBeLessThan(0.6 * off);
});

test("joint adapters beat one network for both domains", async () => {
  const [data, scored] = [{ source: rows(1, 400, curve), labelledTarget: rows(2, 40, tilted) }, rows(3, 200, tilted)];
  const options = { network: mlp([20, 20]), steps: 600 };
  const joint = adapters(data, options.network);
  const [on, off] = [
    await errorOn(scored, fit(joint.data, { ...options, network: joint.network })),
    await errorOn(scored, fit(data, options)),
  ];
  expect(on).toBeLessThan(0.4 * off);
});

test("balanced rows pull a line to the few target labels that plain pooling outvotes", async () => {
  const [sourceRule, targetRule] = [(a) => a, (a) => a + 2];
  const data = { source: rows(1, 400, sourceRule), labelledTarget: rows(2, 20, targetRule) };
  const [options, scored] = [{ network: mlp([]), steps: 500 }, rows(3, 200, targetRule)];
  const [on, off] = [
    await errorOn(scored, fit(balanceLabelled(data), options)),
    await errorOn(scored, fit(data, options)),
  ];
  expect(on).toBeLessThan(0.65 * off);
});

/** The error on a target whose classes have each moved, but are still clusters. It has one label for each. */
async function clusterError(seed, options) {
  const random = randomStream(createKey(seed));
  const draw = (scale) => Array.from({ length: 20 }, () => scale * random.normal());
  const centres = Array.from({ length: 4 }, () => draw(1));
  const moved = centres.map((centre) => draw(1.2).map((step, col) => 0.5 * centre[col] + step));
  function around(places, count) {
    const y = Array.from({ length: count }, (_, row) => row % 4);
    return { x: y.map((label) => places[label].map((cell) => cell + random.normal())), y };
  }
  const target = around(moved, 400);
  const data = balanceLabelled({
    source: around(centres, 200),
    target: { x: target.x },
    labelledTarget: around(moved, 4),
  });
  const { classes } = await (await fit(data, { ...options, likelihood: categorical(), steps: 500 })).predict(target.x);
  return target.y.filter((label, row) => label !== classes[row]).length / target.y.length;
}

test("minimax entropy beats a plain network, and its own cosine head without the term", async () => {
  async function error(options) {
    let total = 0;
    for (const seed of [1, 2, 3, 4]) total += await clusterError(seed, options);
    return total;
  }
  const method = mme(mlp([32]));
  const without = Math.min(await error({ network: method.network }), await error({ network: mlp([32]) }));
  expect(await error(method)).toBeLessThan(0.6 * without);
});
