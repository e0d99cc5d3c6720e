import { tf } from "@shiftwise/backend";
import { createKey, decodeSafetensors, encodeSafetensors, randomStream, toRows } from "@shiftwise/core";
import { beforeAll, expect, test } from "vitest";
import {
  categorical,
  type ClassPrediction,
  convnet,
  createModel,
  fit,
  gaussian,
  mlp,
  type Model,
  modelFromSafetensors,
  modelToSafetensors,
  pointEstimate,
  type Posterior,
} from "../src/index.js";

const SIDE = 8;
const near = (values: ArrayLike<number>, digits = 4) =>
  Array.from(values, (value): unknown => expect.closeTo(value, digits));

/** Noise, with a stroke of 4 pixels somewhere: across for class 0, down for class 1. */
function strokes(seed: number, rows: number): { x: number[][]; y: number[] } {
  const random = randomStream(createKey(seed));
  const y = Array.from({ length: rows }, () => random.integer(2));
  const x = y.map((label) => {
    const pixels = Array.from({ length: SIDE * SIDE }, () => 0.2 * random.normal());
    const start = SIDE * (1 + random.integer(3)) + 1 + random.integer(3);
    for (let at = 0; at < 4; at++) pixels[start + at * (label ? SIDE : 1)]! += 1;
    return pixels;
  });
  return { x, y };
}

const point = pointEstimate();
const dropping: Posterior = {
  spec: { kind: "dropping" },
  bind(setup) {
    const inference = point.bind(setup);
    return { ...inference, sample: (params, key) => ({ ...inference.sample(params, key), dropout: 0.3 }) };
  },
  draw: (member, key) => ({ ...point.draw(member, key), dropout: 0.3 }),
};

const held = strokes(2, 150);
const few = held.x.slice(0, 3);
let model: Model<ClassPrediction>;

beforeAll(async () => {
  model = await fit(
    { source: strokes(1, 400) },
    {
      network: convnet({ image: { height: SIDE, width: SIDE }, blocks: [{ filters: 6, groups: 2 }], hidden: [12] }),
      likelihood: categorical(),
      posterior: dropping,
      steps: 300,
      onWarning: ({ message }) => expect.fail(message),
    },
  );
});

test("a compiled convolutional network learns, and dropout gives it doubt", async () => {
  const { classes, epistemic } = await model.predict(held.x);
  expect(classes.filter((label, row) => label === held.y[row]).length).toBeGreaterThan(145);
  expect(Math.min(...epistemic)).toBeGreaterThan(0);
});

test("no row's results depend on the others", async () => {
  const last = { x: held.x.slice(-1), y: held.y.slice(-1) };
  for (const read of [
    async ({ x }: typeof held) => (await model.predict(x)).probabilities,
    ({ x }: typeof held) => model.features(x, { draws: 3 }),
    (rows: typeof held) => model.lossGradient(rows, { draws: 3 }),
  ])
    expect(toRows(await read(last))[0]).toEqual(toRows(await read(held)).at(-1));
});

test("draws that share a program match draws run one by one, which leak nothing", async () => {
  const eager = createModel(model, { compile: false });
  const before = tf.memory().numTensors;
  const [together, apart] = [await model.sample(few, { draws: 17 }), await eager.sample(few, { draws: 17 })];
  expect(together.means.map(({ data }) => [...data])).toEqual(apart.means.map(({ data }) => near(data)));
  const rows = { x: few, y: [0, 1, 0] };
  const gradient = await eager.lossGradient(rows, { draws: 3 });
  expect([...(await model.lossGradient(rows, { draws: 3 })).data]).toEqual(near(gradient.data, 3));
  expect(tf.memory().numTensors).toBe(before);
});

test("it predicts the same after saving and loading", async () => {
  const file = decodeSafetensors(encodeSafetensors(modelToSafetensors(model)));
  const loaded = await modelFromSafetensors(file, { posteriorFromSpec: () => dropping });
  expect(await loaded.predict(few)).toEqual(await model.predict(few));
});

test("lossGradient is the slope of the averaged prediction's log loss", async () => {
  const [row, wrong, step] = [held.x[0]!, 1 - held.y[0]!, 1e-3];
  const { data } = await model.lossGradient({ x: [row], y: [wrong] }, { draws: 3 });
  const moved = [step, -step].map((by) => row.map((pixel, at) => pixel + by * Math.sign(data[at]!)));
  const [up, down] = toRows((await model.predict(moved, { draws: 3 })).probabilities);
  const slope = Math.log(down![wrong]! / up![wrong]!) / (2 * step);
  expect(slope / data.reduce((sum, value) => sum + Math.abs(value), 0)).toBeCloseTo(1, 1);
  await expect(model.lossGradient({ x: [row], y: [2] })).rejects.toThrow(/rows.y has 2/);
  await expect(model.lossGradient({ x: [row] } as never)).rejects.toThrow(/rows.y is missing/);
});

test("features and lossGradient of two known networks", async () => {
  const fitted = await fit(
    { source: { x: [[0], [1]], y: [-1, 1] } },
    { network: mlp([1]), likelihood: gaussian({ noise: 1, centre: [0], scale: [1] }), steps: 1 },
  );
  // Each predicts relu(slope × x), with unit noise.
  const members = [1, 3].map((slope) => ({
    ...fitted.members[0]!,
    posterior: { loc: { shape: [4], data: Float32Array.of(slope, 0, 1, 0) } },
  }));
  const pair = createModel({ ...fitted, members });
  expect(toRows(await pair.features([[2], [-1]]))).toEqual([[4], [0]]);
  // At x = 1 and y = 0 the slopes are 1 and 9, and the likelihoods are as 1 to exp(-4). At y = 1000 only one counts.
  const { data } = await pair.lossGradient({ x: [[1], [1]], y: [0, 1000] });
  expect([...data]).toEqual(near([(1 + 9 * Math.exp(-4)) / (1 + Math.exp(-4)), -2991], 2));
});
