import { subkey, tensorKey, tf, useBackend, valueAndGradients } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { categorical, fit, mlp } from "@shiftwise/nn";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { decreasing, ignore, increasing, obey } from "../src/index.js";
import reference from "./fixtures/input-gradient.json";
import { expectClose, hypothesis, linear, values } from "./hypothesis.js";

let key;
beforeAll(async () => {
  await useBackend();
  key = tensorKey([1, 2]);
});

const phi = (loss, h, x = reference.x) => [...loss(h, tf.tensor(x), key, {}).dataSync()];

describe("ignore", () => {
  const ACTIVATIONS = {
    relu: (x) => x.relu(),
    tanh: (x) => x.tanh(),
    sigmoid: (x) => x.sigmoid(),
    softplus: (x) => x.softplus(),
    elu: (x) => x.elu(),
    silu: (x) => x.mul(x.sigmoid()),
  };
  const params = () => ({ w1: tf.tensor(reference.w1), b1: tf.tensor(reference.b1), w2: tf.tensor(reference.w2) });

  /** `padding` adds unused inputs, which makes the first layer narrower than its input and so selects the Gram form. */
  function referenceLoss(activation, { w1, b1, w2 }, padding, options, drawKey = key) {
    const kernel = w1.pad([
      [0, padding],
      [0, 0],
    ]);
    const rest = (product) => ACTIVATIONS[activation](product.add(b1)).matMul(w2);
    const mask = [...reference.mask, ...new Array(padding).fill(0)];
    const h = hypothesis((x) => rest(x.matMul(kernel)), {
      task: "classification",
      width: 3,
      features: values(mask.map(String)),
      denseInput: { kernel, logits: rest },
    });
    return ignore({ mask }, options)(
      h,
      tf.tensor(reference.x).pad([
        [0, 0],
        [0, padding],
      ]),
      drawKey,
      {},
    );
  }

  describe.each([
    ["direct", 0],
    ["Gram", 4],
  ])("the %s form", (_, padding) => {
    test.each(Object.entries(reference.cases))(
      "matches PyTorch with %s, in value and gradient",
      (activation, expected) => {
        expectClose(referenceLoss(activation, params(), padding).dataSync(), expected.phi);
        const { gradients } = valueAndGradients((at) => referenceLoss(activation, at, padding).sum(), params());
        expectClose(gradients.w1.dataSync(), expected.dW1.flat(), 1e-3);
        expectClose(gradients.b1.dataSync(), expected.dB1, 1e-3);
        expectClose(gradients.w2.dataSync(), expected.dW2.flat(), 1e-3);
      },
    );
  });

  test("a class of negligible chance keeps its own slope, and its chance moves nothing", () => {
    const loss = (bias) => {
      const logits = (x) => x.matMul(tf.tensor([[0, 3]])).add(bias);
      const h = hypothesis(logits, { task: "classification", width: 2, features: values(["a"]) });
      return ignore("a")(h, tf.tensor([[10]]), key, {}).sum();
    };
    const { value, grad } = tf.valueAndGrad(loss)(tf.zeros([2]));
    expect([value.dataSync()[0], grad.abs().dataSync()[0]]).toEqual([9, 0]);
  });

  test("the probe form averages to the exact one", () => {
    const draw = (at) => tf.tidy(() => referenceLoss("tanh", params(), 0, { form: "probe" }, subkey(key, at)));
    const draws = tf.stack(Array.from({ length: 600 }, (_, at) => draw(at)));
    expectClose(draws.mean(0).div(tf.tensor(reference.cases.tanh.phi)).dataSync(), [1, 1, 1, 1], 0.06);
  });

  test("the relative form is the ignored share, whatever the network's scale", () => {
    fc.assert(
      fc.property(fc.double({ min: 0.01, max: 1000, noNaN: true }), (size) => {
        expectClose(
          phi(ignore("a", { relative: true }), linear([[3 * size], [4 * size], [0]])),
          [0.36, 0.36, 0.36, 0.36],
        );
      }),
      { seed: 1, numRuns: 10 },
    );
    expect(phi(ignore("a", { relative: true }), linear([[0], [0], [0]]))).toEqual([0, 0, 0, 0]);
  });

  test("a column's name covers all of its features", () => {
    const features = [
      { column: "site", role: "category" },
      { column: "age", role: "value" },
      { column: "site", role: "missing" },
    ];
    expect(phi(ignore("site"), linear([[1], [5], [2]], { features }))).toEqual([5, 5, 5, 5]);
  });
});

describe("increasing and decreasing", () => {
  test("φ is the fall per standard deviation, and zero where the rule holds", () => {
    const h = linear([[-2], [3], [0]], { scales: [10, 1, 1] });
    expectClose(phi(increasing("a"), h), [20, 20, 20, 20]);
    expectClose(phi(decreasing(1), h), [3, 3, 3, 3], 1e-3);
    for (const obeyed of [decreasing("a"), increasing("b"), increasing("c")])
      expect(phi(obeyed, h).map(Math.abs)).toEqual([0, 0, 0, 0]);
    expectClose(phi(increasing("c", { margin: 0.1 }), h), [0.1, 0.1, 0.1, 0.1]);
  });

  test("for classes it is the log-odds that must move, even where the probability has saturated", () => {
    const h = linear(
      [
        [1, -1],
        [0, 0],
        [0, 0],
      ],
      { task: "classification", width: 2 },
    );
    expectClose(
      phi(increasing("a"), h, [
        [0, 0, 0],
        [40, 0, 0],
      ]),
      [2, 2],
      1e-3,
    );
    expect(phi(increasing("a", { output: 0 }), h).map(Math.abs)).toEqual([0, 0, 0, 0]);
  });

  test("a class whose logit rises can still lose probability", () => {
    const h = linear(
      [
        [1, 5, 5],
        [0, 0, 0],
        [0, 0, 0],
      ],
      { task: "classification", width: 3 },
    );
    expectClose(phi(increasing("a", { output: 0 }), h), [4, 4, 4, 4], 1e-3);
  });
});

test.each([
  [increasing("colour"), {}, /"increasing: colour" names "colour".*inputs are a, b, c/],
  [ignore([0, 7]), {}, /"ignore: 0, 7" names 7.*0 to 2/],
  [ignore({ mask: [1, 0] }), {}, /has 2 values.*each of 3/],
  [increasing("a"), { task: "classification", width: 3 }, /must say which class/],
  [decreasing("a"), { features: ["a", "a", "a"].map((column) => ({ column, role: "category" })) }, /holds categories/],
])("a rule that does not fit the model is refused by name: %#", (loss, options, message) => {
  expect(() => phi(loss, linear([[1], [1], [1]], options))).toThrow(message);
});

test("a spec is JSON, and records the settings by which a checkpoint tells one rule from another", () => {
  for (const [loss, settings] of [
    [increasing("a", { margin: 1, output: 0 }), { kind: "increasing", column: "a", margin: 1, output: 0 }],
    [decreasing(1), { kind: "decreasing", column: 1 }],
    [
      ignore({ mask: Float32Array.of(0, 1, 0) }, { relative: true }),
      { kind: "ignore", inputs: { mask: [0, 1, 0] }, relative: true },
    ],
  ]) {
    const spec = JSON.parse(JSON.stringify(obey(loss, { tau: 3, near: 1, rows: 8 }).spec));
    expect(spec).toMatchObject({ kind: "obey", tau: 3, near: 1, rows: 8, loss: settings });
  }
});

describe("in training", () => {
  const random = randomStream(createKey(1));
  const rows = (count) => Array.from({ length: count }, () => [random.normal(), random.normal()]);

  test("increasing binds against the data, which leaves the best line flat in that column", async () => {
    const x = rows(300);
    const source = { x, y: x.map(([a, b]) => -a + 2 * b) };
    const model = await fit({ source, features: ["a", "b"] }, { network: mlp([]), terms: [obey(increasing("a"))] });
    const { mean } = await model.predict([
      [0, 0],
      [1, 0],
      [0, 1],
    ]);
    expect(mean[1] - mean[0]).toBeCloseTo(0, 1);
    expect(mean[2] - mean[0]).toBeCloseTo(2, 0.5);
  });

  test("ignore makes a network drop a shortcut", async () => {
    const labelled = (count, shortcut) => {
      const x = rows(count);
      const y = x.map(([signal]) => Number(signal + 0.3 * random.normal() > 0));
      return { x: x.map(([signal], at) => [signal, shortcut * (2 * y[at] - 1)]), y };
    };
    const [source, reversed] = [labelled(300, 1), labelled(300, -1)];
    const rule = ignore(1, { relative: true });
    async function outcome(terms) {
      const model = await fit({ source }, { network: mlp([8]), likelihood: categorical(), terms, steps: 1000 });
      const { classes } = await model.predict(reversed.x);
      return {
        accuracy: classes.filter((c, at) => c === reversed.y[at]).length / 300,
        ...(await model.violation(rule, source)),
      };
    }
    const [free, bound] = [await outcome([]), await outcome([obey(rule, { tau: 0.01 })])];
    expect(free.accuracy).toBeLessThan(0.4);
    expect(free.share).toBeGreaterThan(0.9);
    expect(bound.accuracy).toBeGreaterThan(0.8);
    expect(bound.mean).toBeLessThan(0.01);
  });
});
