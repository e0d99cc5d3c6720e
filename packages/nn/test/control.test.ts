import { tf } from "@shiftwise/backend";
import { describe, expect, test } from "vitest";
import { adam, cosineDecay, fit, gaussian, inverseDecay, mlp, sgd } from "../src/index.js";
import { line, mean, table } from "./data.js";

test("progress events count the steps, and their parts add up to the loss", async () => {
  const events = [];
  const terms = [{ name: "ramp", weight: 3, loss: ({ progress }) => progress }];
  await fit(
    { source: line(1) },
    { network: mlp([]), terms, steps: 25, checkEvery: 10, onProgress: (e) => events.push(e) },
  );
  expect(events.map(({ step }) => step)).toEqual([10, 20, 25]);
  expect(events[1].terms[0]).toBeCloseTo((3 * 14.5) / 25, 5);
  expect(events[1].loss).toBeCloseTo(events[1].negLogLikelihood + events[1].penalty + events[1].terms[0], 6);
});

test("early stopping ends an overfitting run and keeps its best state", async () => {
  const noisy = (seed) => table(seed, 40, 5, ([x], random) => x + random.normal());
  const [source, validation] = [noisy(2), noisy(3)];
  const events = [];
  const model = await fit(
    { source, validation },
    {
      network: mlp([64]),
      checkEvery: 5,
      earlyStopping: { patience: 8, monitor: "error" },
      onProgress: (event) => events.push(event),
    },
  );
  const errors = events.map(({ validation }) => validation);
  expect(errors.indexOf(Math.min(...errors))).toBe(errors.length - 9);
  const variance = mean(source.y.map((y) => (y - mean(source.y)) ** 2));
  const { mean: predicted } = await model.predict(validation.x);
  expect(mean(validation.y.map((y, at) => (y - predicted[at]) ** 2)) / variance).toBeCloseTo(Math.min(...errors), 5);
});

describe("cancellation", () => {
  test("a timer can stop a long run", async () => {
    const options = { network: mlp([8]), steps: 1e9, signal: AbortSignal.timeout(200) };
    await expect(fit({ source: line(4) }, options)).rejects.toHaveProperty("name", "TimeoutError");
  });

  test("it stops at once, with the signal's reason, and frees its tensors", async () => {
    const controller = new AbortController();
    const before = tf.memory().numTensors;
    let events = 0;
    const onProgress = () => controller.abort(new Error(`enough after ${++events}`));
    const options = { network: mlp([8]), checkEvery: 2, compile: false, signal: controller.signal, onProgress };
    await expect(fit({ source: line(4) }, options)).rejects.toThrow("enough after 1");
    expect(events).toBe(1);
    expect(tf.memory().numTensors).toBe(before);
  });
});

describe.each([true, false])("divergence with compile: %s", (compile) => {
  const diverges = async (data, options, cause) => {
    const failure = fit(data, { network: mlp([8]), steps: 100, compile, ...options });
    await expect(failure).rejects.toHaveProperty("code", "DIVERGED");
    await expect(failure).rejects.toThrow(cause);
  };

  test("names the learning rate", () =>
    diverges({ source: line(5) }, { optimiser: sgd({ learningRate: 1e4 }) }, /learning rate, which reaches 1\.0e\+4/));

  test("is seen even while the loss stays finite", () =>
    diverges(
      { source: line(5) },
      { optimiser: adam({ learningRate: 1e3 }), likelihood: gaussian({ noise: 1 }) },
      /loss rose.*learning rate/,
    ));

  test("names a column that is far too large", () =>
    diverges(
      {
        source: {
          x: [
            [1, 1e25],
            [2, -1e25],
          ],
          y: [1, 2],
        },
        features: ["small", "huge"],
      },
      {},
      /column "huge" of source\.x.*Standardise/,
    ));

  test("names the term that failed first", () => {
    const terms = [{ name: "my log", loss: ({ progress }) => tf.sub(0.555, progress).log() }];
    return diverges({ source: line(5) }, { terms }, /step 57.*"my log" failed first/);
  });
});

test("schedules have their closed forms", () => {
  const cosine = cosineDecay(2, { warmUp: 0.2, floor: 0 });
  [0, 1, 2, 1, 0].forEach((value, at) => expect(cosine([0, 0.1, 0.2, 0.6, 1][at])).toBeCloseTo(value, 12));
  expect(inverseDecay(1, { rate: 15, power: 0.5 })(1)).toBe(0.25);
});
