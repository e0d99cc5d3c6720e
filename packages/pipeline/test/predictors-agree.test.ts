import { readdirSync, readFileSync } from "node:fs";
import { createKey, randomFloats } from "@shiftwise/core";
import { loadModel } from "@shiftwise/model";
import { partsOf } from "@shiftwise/model/parts";
import { adam, categorical, createModel, fit, gaussian, mlp, type Model, modelToSafetensors } from "@shiftwise/nn";
import { aada, aadaScores, adapters, addAdapter, cosineHead, fineTune, switchDomain } from "@shiftwise/transfer/adapt";
import { condition, latentDomain } from "@shiftwise/transfer/latent-domain";
import { dropout, ensemble, laplace, lowRank, map, meanField, sgld } from "@shiftwise/variational";
import { softmaxRows } from "@shiftwise/uncertainty";
import { describe, expect, test } from "vitest";
import type { Predictor } from "../../model/src/predictors/predictor.js";
import { describeNetwork, readPredictor } from "../../model/src/predictors/read.js";
import { constrainedNetwork, constraintsFor } from "../src/learners/constrained.js";
import { restoreNetwork } from "../src/learners/stored-network.js";
import { widenedNetwork } from "../src/learners/widened.js";

const COLS = 5;
const rowsOf = (seed: number, rows: number, cols = COLS) => ({
  rows,
  cols,
  data: randomFloats(createKey(seed), rows * cols, "normal"),
});
const x = rowsOf(1, 40);
const amounts = Array.from({ length: x.rows }, (_, row) => 10 + 3 * x.data[row * COLS]!);
const classes = amounts.map((_, row) => row % 3);
const domains = amounts.map((_, row) => row % 2);
const probe = rowsOf(2, 7);

/** A few long steps, so that no parameter keeps a starting value that would hide a mistake, such as 0. */
const brief = { steps: 6, seed: 3, compile: false, optimiser: adam({ learningRate: 0.05 }) };
const trained = (options, y = amounts, data = {}): Promise<Model> =>
  fit(
    { source: { x, y }, ...data },
    { likelihood: y === classes ? categorical() : gaussian(), posterior: meanField(), ...brief, ...options },
  );

function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance = 2e-5): void {
  expect(actual.length).toBe(expected.length);
  const gaps = Array.from(expected, (value, at) => Math.abs(actual[at]! - value) / (1 + Math.abs(value)));
  expect(Math.max(...gaps)).toBeLessThan(tolerance);
}

/** Draw by draw: amounts in standard deviations of the label, and classes as probabilities. */
async function expectAgreement(model: Model, predictor?: Predictor, count?: number): Promise<void> {
  const file = modelToSafetensors(model);
  const { likelihood, inputs } = describeNetwork(file);
  const rows = rowsOf(2, probe.rows, inputs.features.length);
  const { draws, width, location, noise } = (predictor ?? readPredictor(file)).predict(rows, count);
  const { means, sds } = await createModel(model, { compile: false }).sample(rows, { draws: count });
  const joined = (each): number[] => each.flatMap(({ data }) => [...data]);
  expect(draws).toBe(means.length);
  if (likelihood.kind === "categorical") {
    const chances = softmaxRows({ rows: draws * rows.rows, cols: width, data: location });
    expectClose(chances.data, joined(means));
    expect(noise).toBeUndefined();
    return;
  }
  const { centre, scale } = likelihood;
  expectClose(
    location,
    joined(means).map((mean, at) => (mean - centre[at % width]!) / scale[at % width]!),
  );
  expectClose(
    noise!,
    joined(sds).map((sd, at) => sd / scale[at % width]!),
  );
}

const POSTERIORS = {
  "mean-field": meanField({ initScale: 0.3 }),
  "low-rank": lowRank({ rank: 3, initScale: 0.3 }),
  dropout: dropout({ rate: 0.3 }),
  ensemble: ensemble({ members: 3 }),
  sgld: sgld({ samples: 3 }),
  laplace: laplace(),
  map: map(),
};

describe.each(Object.entries(POSTERIORS))("%s", (name, posterior) => {
  test("amounts with noise by row", async () => {
    const likelihood = gaussian({ noise: "by-row" });
    const model = await trained({ network: mlp([9, 6], { skip: 0.1 }), posterior, likelihood });
    await expectAgreement(model, undefined, 5);
    await expectAgreement(model);
    expect(readPredictor(modelToSafetensors(model)).isSingle).toBe(name === "map");
  });

  test.each([
    ["amounts", [9, 6], amounts, [{ min: 0 }, { max: 0 }, { min: -1, max: 2, curvature: 1 }]],
    ["amounts", [], amounts, [{ max: 1 }, { curvature: -1 }, { min: 0 }]],
    [
      "classes",
      [7],
      classes,
      [
        { max: 0, output: 2 },
        { min: 0.5, curvature: -1 },
        { min: 0, output: 1 },
      ],
    ],
  ])("%s with curves, beside the layers %j", async (_, hidden, y, shapes) => {
    // The linear learner is always fitted by `map`.
    const fittedBy = hidden.length > 0 ? posterior : POSTERIORS.map;
    const columns = [
      { features: [0], weights: [1] },
      { features: [2, 3], weights: [-1.5, 1.5] },
      { features: [4], weights: [1] },
    ];
    const curves = shapes.map((shape, at) => ({ output: 0, knots: [-0.5, 0.2, 1], ...columns[at], ...shape }));
    const network = constrainedNetwork(mlp(hidden, { skip: 0.1 }), constraintsFor(curves, hidden));
    await expectAgreement(await trained({ network, posterior: fittedBy }, y));
  });

  test("classes with a cosine head", async () => {
    await expectAgreement(await trained({ network: cosineHead(mlp([9, 6])), posterior }, classes));
  });

  test("a latent domain, as stored and for other rows", async () => {
    const method = latentDomain({ hidden: [7, 5], encoder: [6, 5], encoderInputs: [0, 2, 3], rowsPerDomain: 8 });
    const model = await trained({ ...method, posterior }, amounts, { source: { x, y: amounts, domains } });
    const predictor = readPredictor(modelToSafetensors(model));
    await expectAgreement(model, predictor, 4);
    const [one, other] = [rowsOf(4, 3), rowsOf(5, 1100)];
    await expectAgreement(await condition(model, one), predictor.condition!(one), 4);
    await expectAgreement(await condition(model, other), predictor.condition!(one).condition!(other), 4);
    expect(predictor.condition!(one).isSingle).toBe(false);
  });

  test.each([
    ["amounts", amounts],
    ["classes", classes],
  ])("the label values of aada, for %s", async (task, y) => {
    const model = await trained({ network: mlp([9, 6]), posterior, terms: [aada()] }, y, {
      target: { x: rowsOf(6, 30) },
    });
    const { labelValues } = readPredictor(modelToSafetensors(model));
    if (name === "map" && task === "amounts") expect(labelValues).toBeUndefined();
    else expectClose(labelValues!(probe), (await aadaScores(model, probe)).scores, 1e-4);
  });
});

test.each(["tanh", "softplus", "gelu"] as const)("an mlp with %s", async (activation) => {
  await expectAgreement(await trained({ network: mlp([33, 6], { activation }), posterior: POSTERIORS.dropout }));
});

test("a linear model, whose skip has no effect", async () => {
  await expectAgreement(await trained({ network: mlp([], { skip: 0.1 }), posterior: laplace() }, classes));
});

test.each(["constant", "by-row", 0.7] as const)("two labels with scaled noise: %s", async (noise) => {
  const y = amounts.map((amount, row) => [amount, 100 * classes[row]!]);
  const model = await trained({ network: mlp([6]), likelihood: gaussian({ noise }), posterior: laplace() }, y);
  const { scaleNoise } = model.architecture.likelihood;
  const members = model.members.map((member) => ({ ...member, fixed: scaleNoise!(member.fixed, 1.5) }));
  await expectAgreement(createModel({ ...model, members }));
});

test("the label values of aada, for a pool of more than one chunk", async () => {
  const model = await trained({ network: mlp([6]), terms: [aada()] }, classes, { target: { x: rowsOf(6, 30) } });
  const pool = rowsOf(7, 1030);
  expectClose(
    readPredictor(modelToSafetensors(model)).labelValues!(pool),
    (await aadaScores(model, pool)).scores,
    1e-4,
  );
});

test("adapters: trained jointly, added to a frozen model, and switched", async () => {
  const joint = adapters({ source: { x, y: amounts, domains } }, mlp([9, 6]));
  await expectAgreement(await trained({ network: joint.network, posterior: POSTERIORS.dropout }, amounts, joint.data));
  const added = await trained(addAdapter(await trained({ network: mlp([9, 6], { skip: 0.1 }) })));
  await expectAgreement(added);
  await expectAgreement(switchDomain(added, 0));
  await expectAgreement(await trained(addAdapter(await trained({ network: cosineHead(mlp([6])) }, classes)), classes));
});

test.each([1, 2])("a widened network with %i copies and muted inputs, and what continues from it", async (copies) => {
  const network = widenedNetwork(mlp([9], { skip: 0.1 }), { width: 15, copies, active: 12, muted: [1, 5, 7] });
  const wide = await trained({ network }, amounts, { source: { x: rowsOf(8, x.rows, 15), y: amounts } });
  await expectAgreement(wide);
  const { features, scales } = wide.architecture.inputs;
  const inputs = { features: features.slice(0, COLS), scales: scales.slice(0, COLS) };
  const model = createModel({ ...wide, architecture: { ...wide.architecture, inputs } });
  await expectAgreement(model);
  await expectAgreement(await trained(addAdapter(model)));
  await expectAgreement(await trained(fineTune(model)));
});

const FIXTURES = new URL("fixtures/", import.meta.url);

test.each(readdirSync(FIXTURES).filter((name) => /^format-1-.*\.safetensors$/.test(name)))("%s", async (name) => {
  const { stored } = partsOf(await loadModel(readFileSync(new URL(name, FIXTURES)))).fitted;
  const [model, predictor] = [await restoreNetwork(stored), readPredictor(stored.members[0]!.contents)];
  await expectAgreement(model, predictor);
  expect(predictor.condition !== undefined).toBe(model.architecture.network.byDomain !== undefined);
  expect(predictor.labelValues).toBeUndefined();
});
