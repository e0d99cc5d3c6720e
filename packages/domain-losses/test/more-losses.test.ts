import { normal, subkey, tensorKey, tf, useBackend } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { fit, mlp } from "@shiftwise/nn";
import { beforeAll, describe, expect, test } from "vitest";
import { bounds, conserves, dissipates, invariant, obey, parity, when } from "../src/index.js";
import { expectClose, hypothesis } from "./hypothesis.js";

let key;
beforeAll(async () => {
  await useBackend();
  key = tensorKey([1, 2]);
});

const identity = (options) => hypothesis((x) => x, options);
/** Two classes, where the input is the chance of the second. */
const chance = () => hypothesis((x) => tf.concat([tf.sub(1, x), x], 1).log(), { task: "classification", width: 2 });
const raw = (cells) => ({
  values: tf.tensor(cells.map((cell) => cell || 0)),
  missing: tf.tensor(cells.map((cell) => Number(Number.isNaN(cell)))),
});
const column = (values) => tf.tensor(values, [values.length, 1]);
const phi = (loss, h, x, columns = {}) => [...loss(h, x, key, columns).dataSync()];

describe("parity", () => {
  test("φ is the largest gap between groups, and leaves out rows with no group", () => {
    const group = raw([0, 0, 1, 1, 7, 7, NaN, NaN]);
    const x = column([0.1, 0.3, 0.4, 0.6, 0.8, 1 - 1e-6, 0.001, 0.001]);
    expectClose(phi(parity("g", { groups: [0, 1] }), chance(), x, { g: group }), [0.3]);
    expectClose(phi(parity("g", { groups: [0, 1, 7, 9] }), chance(), x, { g: group }), [0.7]);
  });

  test("on small batches the training estimate is right on average, where φ² is not", () => {
    const loss = parity("g", { groups: [0, 1] });
    const columns = { g: raw([0, 0, 0, 0, 0, 1, 1, 1]) };
    const estimates = Array.from({ length: 800 }, (_, at) =>
      tf.tidy(() => {
        const x = normal(subkey(key, at), [8, 1]).add(columns.g.values.reshape([8, 1]).mul(0.5));
        return tf.stack([
          loss.sampling(identity(), x, key, columns).unbiasedSquare,
          loss(identity(), x, key, columns).square(),
        ]);
      }),
    );
    expectClose(tf.stack(estimates).mean(0).dataSync(), [0.25, 0.25 + 1 / 5 + 1 / 3], 0.08);
  });

  test("spreading predictions far wider than the label lowers that estimate no further", () => {
    const estimate = (spread) =>
      parity("g", { groups: [0, 1] })
        .sampling(identity(), column([-spread, spread, -spread, spread]), key, { g: raw([0, 0, 1, 1]) })
        .unbiasedSquare.dataSync()[0];
    expectClose([1, 2, 1000].map(estimate), [-2, -8, -8]);
  });
});

describe("bounds and when", () => {
  test("φ is the distance outside the limits, in standard deviations of the label", () => {
    const h = identity({ centre: 1e9, scale: 10 });
    expectClose(phi(bounds({ min: 1e9 - 10, max: 1e9 + 5 }), h, column([-3, 0, 2])), [2, 0, 1.5]);
    expectClose(phi(bounds({ min: 1e9, margin: 0.25 }), h, column([0, 1])), [0.25, 0]);
  });

  test("a region needs every condition met, and no cell of it missing", () => {
    const columns = { lactate: raw([4, 3.9, 9, NaN, 9]), ward: raw([1, 1, 2, 1, 3]) };
    const rule = when({ lactate: { min: 4 }, ward: { in: [1, 3] } }, { min: 0.5 });
    expectClose(phi(rule, chance(), column([0.1, 0.1, 0.1, 0.1, 0.7]), columns), [0.4, 0, 0, 0, 0]);
    expect([...rule.applies(columns).dataSync()]).toEqual([1, 0, 0, 0, 1]);
    expectClose(
      phi(
        when({ lactate: { max: 3.9 } }, { output: 0, max: 0.2 }),
        chance(),
        column([0.1, 0.1, 0.1, 0.1, 0.7]),
        columns,
      ),
      [0, 0.7, 0, 0, 0],
    );
  });
});

test("dissipates prices energy gained, and conserves energy lost too", () => {
  const energy = (states) => states.square().sum(1);
  const h = hypothesis((x) => x.add(1));
  expectClose(phi(dissipates(energy), h, column([1, -2])), [3, 0]);
  expectClose(phi(conserves(energy), h, column([1, -2])), [3, 3]);
  expectClose(phi(dissipates(energy, { state: (x) => x.mul(0) }), h, column([1, -2])), [4, 1]);
});

test("invariant prices the change that a transformation makes", () => {
  expectClose(
    phi(
      invariant((x) => x.neg()),
      identity(),
      column([0, 1.5]),
    ),
    [0, 9],
  );
  expectClose(
    phi(
      invariant((x) => x.neg()),
      hypothesis((x) => x.square()),
      column([0, 1.5]),
    ),
    [0, 0],
  );
});

test.each([
  [() => bounds({}), /needs a finite min/],
  [() => bounds({ min: 2, max: 1 }), /in that order/],
  [() => parity("g", { groups: [1] }), /2 to 50/],
  [() => phi(bounds({ max: 50 }), chance(), column([0.5])), /limits a probability/],
  [() => phi(parity("sex", { groups: [0, 1] }), chance(), column([0.5])), /raw column "sex"/],
  [
    () =>
      phi(
        invariant((x) => x.flatten()),
        identity(),
        column([1, 2]),
      ),
    /Keep the shape/,
  ],
])("a bad rule is refused by name: %#", (make, message) => expect(make).toThrow(message));

describe("in training, compiled", () => {
  const random = randomStream(createKey(1));
  const onWarning = ({ code }) => expect(code).not.toBe("JIT_FALLBACK");

  test.each(["exponential", "half-normal", "gamma"])(
    "with the %s likelihood, a symmetry carries labels to unlabelled rows",
    async (likelihood) => {
      const x = Array.from({ length: 200 }, () => 2 * random.uniform());
      const data = {
        source: { x, y: x.map((value) => value ** 2 + 0.1 * random.normal()) },
        target: { x: x.map((value) => -value) },
      };
      const model = await fit(data, {
        network: mlp([32]),
        terms: [
          obey(
            invariant((rows) => rows.neg()),
            { likelihood },
          ),
        ],
        steps: 5000,
        onWarning,
      });
      expectClose((await model.predict([-0.5, -1, -1.5])).mean, [0.25, 1, 2.25], 0.12);
    },
  );

  test("conserves keeps a rotation on its circle far from the labelled states", async () => {
    const states = (count, radius) =>
      Array.from({ length: count }, () => [radius * random.normal(), radius * random.normal()]);
    const x = states(30, 0.5);
    const source = {
      x,
      y: x.map(([a, b]) => [0.8 * a - 0.6 * b + 0.2 * random.normal(), 0.6 * a + 0.8 * b + 0.2 * random.normal()]),
    };
    const target = { x: states(500, 2) };
    const rule = conserves((state) => state.square().sum(1));
    const drift = async (terms) =>
      (await (await fit({ source, target }, { network: mlp([]), terms, onWarning })).violation(rule, target)).mean;
    expect(await drift([obey(rule)])).toBeLessThan(0.1 * (await drift([])));
  });
});
