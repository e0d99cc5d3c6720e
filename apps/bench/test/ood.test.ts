import { createKey, decodeSafetensors, encodeSafetensors, randomStream, toRows } from "@shiftwise/core";
import { frameMask } from "@shiftwise/datasets";
import { ignore, obey } from "@shiftwise/domain-losses";
import { categorical, convnet, fit, modelFromSafetensors, modelToSafetensors } from "@shiftwise/nn";
import { posteriorFromSpec } from "@shiftwise/variational";
import { expect, test } from "vitest";
import { successfulAttacks } from "../src/benchmarks/ood-measures.js";
import { divide, runArms } from "../src/benchmarks/ood.js";

const SIDE = 12;

/** Images whose pixels are `shade(label, line, column, noise)`, with labels 0 and 1 in turn. */
function images(seed, rows, shade) {
  const random = randomStream(createKey(seed));
  const cols = SIDE * SIDE;
  const data = Float32Array.from({ length: rows * cols }, (_, at) =>
    shade(Math.floor(at / cols) % 2, Math.floor((at % cols) / SIDE), at % SIDE, random.uniform()),
  );
  return {
    x: { rows, cols, data },
    y: Int32Array.from({ length: rows }, (_, row) => row % 2),
    height: SIDE,
    width: SIDE,
  };
}

/** A faint stroke in the centre: across for class 0, down for class 1. */
const stroke = (label, line, column, noise) => {
  const [along, off] = label ? [line, column] : [column, line];
  return 0.2 * noise + (off === 5 && along >= 3 && along < 9 ? 0.2 : 0);
};
const snow = (_label, _line, _column, noise) => noise;

const common = {
  network: convnet({ image: { height: SIDE, width: SIDE }, blocks: [{ filters: 4, groups: 2 }], hidden: [8] }),
  likelihood: categorical(),
  steps: 400,
  batchSize: 32,
  onWarning: ({ message }) => expect.fail(message),
};
const accuracy = async (model, { x, y }) =>
  (await model.predict(x, { draws: 8 })).classes.filter((label, row) => label === y[row]).length / y.length;

test.each(["map", "mean-field", "low-rank", "dropout", "ensemble", "sgld", "laplace"])(
  "a convolutional network trains compiled with the posterior %s, and survives saving",
  async (kind) => {
    const model = await fit({ source: images(1, 2000, stroke) }, { ...common, posterior: posteriorFromSpec({ kind }) });
    const file = decodeSafetensors(encodeSafetensors(modelToSafetensors(model)));
    expect(
      await accuracy(await modelFromSafetensors(file, { posteriorFromSpec }), images(2, 100, stroke)),
    ).toBeGreaterThan(0.95);
  },
);

test("an input-gradient loss turns a convolutional network from a decoy in the frame", async () => {
  const withDecoy = (lit) => (label, line, column, noise) =>
    line < 2 && column < 2 ? Number(label === lit) : stroke(label, line, column, noise);
  const [source, swapped] = [images(1, 2000, withDecoy(0)), images(2, 100, withDecoy(1))];
  const terms = [obey(ignore({ mask: frameMask(SIDE, SIDE, 2) }), { tau: 1 })];
  // Normalisation would tie every output to every pixel.
  const network = convnet({ image: { height: SIDE, width: SIDE }, blocks: [{ filters: 4 }], hidden: [8] });
  expect(await accuracy(await fit({ source }, { ...common, network }), swapped)).toBeLessThan(0.5);
  expect(await accuracy(await fit({ source }, { ...common, network, terms }), swapped)).toBeGreaterThan(0.9);
});

test("an attack moves no pixel by more than ε, and keeps only images that fool the model", async () => {
  const model = await fit({ source: images(1, 2000, stroke) }, common);
  const one = images(2, 1, stroke);
  const { x, rate } = await successfulAttacks(model, one, 0.1);
  expect([rate, ...(await model.predict(x)).classes]).toEqual([1, 1]);
  expect(Math.max(...toRows(x)[0].map((pixel, at) => Math.abs(pixel - one.x.data[at])))).toBeCloseTo(0.1, 6);
  expect(Math.min(...x.data)).toBe(0);
  await expect(successfulAttacks(model, one, 1e-6)).rejects.toThrow(/No attack/);
});

test("training, held-out and scored rows never overlap, and validation reads no test set", () => {
  const numbered = (rows, first) => {
    const y = Int32Array.from({ length: rows }, (_, row) => first + row);
    return { x: { rows, cols: 1, data: Float32Array.from(y) }, y, height: 1, width: 1 };
  };
  const digits = { train: numbered(6000, 0), test: numbered(1000, 10_000) };
  const clothes = { train: numbered(6000, 20_000), test: numbered(1000, 30_000) };
  const ranges = (validate) =>
    Object.values(divide(digits, clothes, { quick: false, validate })).map(({ x }) => `${x.data[0]}-${x.data.at(-1)}`);
  expect(ranges(true)).toEqual(["0-2999", "3000-4999", "5000-5999", "20000-25999", "5000-5999"]);
  expect(ranges(false)).toEqual(["0-3999", "4000-5999", "10000-10999", "30000-30999", "10000-10999"]);
});

test("on generated images, the default detector tells snow from strokes", async () => {
  const digits = { train: images(1, 2250, stroke), test: images(2, 120, stroke) };
  const parts = divide(digits, { test: images(3, 120, snow) }, { quick: true });
  const { metrics, arms } = await runArms(parts, { quick: true, log: () => {} });
  expect(metrics.accuracy).toBeGreaterThan(0.9);
  expect(metrics.defaultAuroc).toBeGreaterThan(0.95);
  expect(arms.dropout.mean["flagged.familiar"]).toBeLessThan(0.12);
  expect(arms.plain.mean["ood.mutualInformation"]).toBe(0.5);
});
