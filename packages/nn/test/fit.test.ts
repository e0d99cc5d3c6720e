import { tf, useBackend } from "@shiftwise/backend";
import { describe, expect, test, vi } from "vitest";
import { adam, categorical, cosineDecay, createTrainer, fit, gaussian, mlp, sgd } from "../src/index.js";
import { line, mean, rmse, table } from "./data.js";

describe("known answers", () => {
  test.each([
    ["adam", adam()],
    ["sgd", sgd({ learningRate: cosineDecay(0.002) })],
  ])("%s finds the least-squares line and its residual noise", async (_, optimiser) => {
    const source = table(1, 100, 1, ([x], random) => 2 * x + 1 + random.normal());
    const xs = source.x.flat();
    const slope = mean(xs.map((x, at) => (x - mean(xs)) * source.y[at])) / mean(xs.map((x) => (x - mean(xs)) ** 2));
    const exact = xs.map((x) => mean(source.y) + slope * (x - mean(xs)));
    const model = await fit({ source }, { network: mlp([]), optimiser, batchSize: 100, steps: 1500 });
    const prediction = await model.predict(source.x);
    expect(rmse(prediction.mean, exact)).toBeLessThan(0.005);
    expect(prediction.aleatoric[0]).toBeCloseTo(rmse(exact, source.y), 2);
    expect(Math.max(...prediction.epistemic)).toBe(0);
  });

  test.each(["relu", "tanh", "softplus", "gelu"])("%s learns a curve that no line can", async (activation) => {
    const source = table(2, 300, 1, ([x], random) => Math.sin(2 * x) + 0.05 * random.normal());
    const model = await fit({ source }, { network: mlp([24], { activation }), steps: 2500 });
    const grid = [-1.5, -0.8, 0, 0.8, 1.5];
    const truth = grid.map((x) => Math.sin(2 * x));
    expect(rmse((await model.predict(grid)).mean, truth)).toBeLessThan(0.06);
  });

  test("with its hidden layer silenced, a network with a linear path is a linear model", async () => {
    const network = mlp([4], { skip: 0.5 });
    await useBackend();
    const params = {
      kernel0: tf.tensor2d([[1, 1, 1, 1, 6]]),
      bias0: tf.zeros([4]),
      kernel1: tf.zeros([4, 1]),
      bias1: tf.tensor1d([1]),
    };
    expect(network.parameters({ inputs: 1, outputs: 1 })[0].shape).toEqual([1, 5]);
    expect(network.apply(params, tf.tensor2d([[-1], [2]]), {}).output.arraySync()).toEqual([[-2], [7]]);
  });

  test("noise by row follows the true noise", async () => {
    const source = table(3, 2000, 1, ([x], random) => (x > 0 ? 2 : 0.2) * random.normal());
    const model = await fit({ source }, { network: mlp([16]), likelihood: gaussian({ noise: "by-row" }) });
    const { aleatoric } = await model.predict([-1, 1]);
    expect(aleatoric[0] / 0.2).toBeCloseTo(1, 0.5);
    expect(aleatoric[1] / 2).toBeCloseTo(1, 0.5);
  });

  test("class probabilities approach those that made the labels", async () => {
    const chance = (x) => 1 / (1 + Math.exp(-2 * x));
    const source = table(4, 4000, 1, ([x], random) => Number(random.uniform() < chance(x)));
    const model = await fit({ source }, { network: mlp([]), likelihood: categorical(), steps: 1000 });
    const { probabilities, classes } = await model.predict([-1, 0.3]);
    expect(rmse(probabilities.data, [chance(1), chance(-1), chance(-0.3), chance(0.3)])).toBeLessThan(0.02);
    expect([...classes]).toEqual([0, 1]);
  });

  test("row weights and labelled target rows give the weighted mean", async () => {
    const data = {
      source: { x: [0, 0], y: [0, 8], weights: [30, 10] },
      labelledTarget: { x: [0, 0, 0, 0, 0, 0], y: [10, 10, 10, 10, 10, 10] },
    };
    const model = await fit(data, { network: mlp([]), likelihood: gaussian({ noise: 4 }), steps: 1000 });
    expect((await model.predict([0])).mean[0]).toBeCloseTo((2 * 2 + 6 * 10) / 8, 2);
  });

  test.each([
    [1e9, 1],
    [0, 1e-12],
    [-5e15, 1e12],
  ])("results are in the label's units at offset %d and scale %d", async (offset, scale) => {
    const { x, y } = line(5);
    const model = await fit({ source: { x, y: y.map((v) => offset + scale * v) } }, { network: mlp([]), steps: 800 });
    const prediction = await model.predict([1]);
    expect((prediction.mean[0] - offset) / scale).toBeCloseTo(3, 1);
    expect(prediction.aleatoric[0] / scale).toBeCloseTo(0.1, 1);
  });
});

describe("shapes", () => {
  const { x, y } = line(6, 33);
  const options = { network: mlp([8]), batchSize: 32, steps: 400 };

  test("y as [n] and as [n, 1] train alike", async () => {
    const flat = await fit({ source: { x, y } }, options);
    const nested = await fit({ source: { x, y: y.map((value) => [value]) } }, options);
    expect(await nested.predict(x)).toEqual(await flat.predict(x));
  });

  test("y as [n, 10] gives ten means per row", async () => {
    const wide = y.map((value) => Array.from({ length: 10 }, (_, col) => value + 100 * col));
    const model = await fit({ source: { x, y: wide } }, options);
    expect(rmse((await model.predict(x)).mean, wide.flat())).toBeLessThan(0.2);
  });

  test("one-hot labels train as class indices do", async () => {
    const classes = y.map((value) => Number(value > 1));
    const run = async (y) => (await fit({ source: { x, y } }, { ...options, likelihood: categorical() })).predict(x);
    const [indexed, oneHot] = [await run(classes), await run(classes.map((c) => [1 - c, c]))];
    expect(rmse(oneHot.probabilities.data, indexed.probabilities.data)).toBeLessThan(1e-5);
  });

  test("a row's prediction does not depend on the rows beside it, and no rows give no predictions", async () => {
    const model = await fit({ source: { x, y } }, options);
    const many = line(7, 300).x;
    expect((await model.predict([many[200]])).mean[0]).toBe((await model.predict(many)).mean[200]);
    expect((await model.predict([])).mean).toHaveLength(0);
  });
});

describe("no hidden state", () => {
  const run = async (source, seed) =>
    (await fit({ source }, { network: mlp([8]), steps: 50, seed })).predict(source.x.slice(0, 5));

  test("a seed fixes the result, whatever ran before or runs beside it, and inputs stay as they were", async () => {
    const random = vi.spyOn(Math, "random").mockImplementation(() => {
      throw new Error("unkeyed randomness");
    });
    const source = line(8);
    const first = await run(source, 1);
    const [again, other] = await Promise.all([run(source, 1), run(source, 2), run(line(9), 1)]);
    random.mockRestore();
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect(source).toEqual(line(8));
  });

  test.each([true, false])("fit and predict leave no tensor behind with compile: %s", async (compile) => {
    await useBackend();
    const before = tf.memory().numTensors;
    const data = { source: line(10), validation: line(11, 20) };
    await (await fit(data, { network: mlp([4]), steps: 6, compile })).predict([1]);
    expect(tf.memory().numTensors).toBe(before);
  });

  test("the trainer is the step that fit loops over", async () => {
    const options = { network: mlp([4]), steps: 20 };
    const trainer = await createTrainer({ source: line(12) }, options);
    for (let step = 0; step < 20; step++) trainer.step();
    expect([await trainer.snapshot()]).toEqual((await fit({ source: line(12) }, options)).members);
    trainer.dispose();
  });
});

describe("bad input", () => {
  const { x, y } = line(13, 4);
  test.each([
    [{ source: { x: [], y: [] } }, {}, /source\.x is empty/],
    [{ source: { x: [[1], [NaN]], y: [1, 2] } }, {}, /source\.x has NaN at \[1\]\[0\]/],
    [{ source: { x, y: [1, 2] } }, {}, /source\.y has 2 rows but source\.x has 4/],
    [{ source: { x, y }, target: { x: [[1, 2]] } }, {}, /target\.x has 2 columns/],
    [{ source: { x, y }, target: { x, y } }, {}, /target has labels/],
    [{ source: { x } }, {}, /no labels and no terms/],
    [{ source: { x, y, weights: [1, -1, 1, 1] } }, {}, /source\.weights must be 0 or more/],
    [{ source: { x, y: [0, 1, 0.5, 1] } }, { likelihood: categorical() }, /0\.5 in row \[2\]/],
    [{ source: { x, y: [0, 0, 0, 0] } }, { likelihood: categorical() }, /needs 2 to/],
    [{ source: { x, y: [1e-200, 0, 0, 0] } }, {}, /differ too little/],
    [{ source: { x, y } }, { steps: 0 }, /steps is 0/],
    [{ source: { x, y } }, { earlyStopping: {} }, /needs held-out rows/],
    [{ source: { x, y } }, { groups: { kernel9: "frozen" } }, /kernel9/],
  ])("%# is refused by name", async (data, options, message) => {
    const failure = fit(data, { network: mlp([2]), ...options });
    await expect(failure).rejects.toThrow(message);
    await expect(failure).rejects.toHaveProperty("name", "InputError");
  });
});
