import { readFileSync } from "node:fs";
import { decodeSafetensors, encodeSafetensors, encodeSealed } from "@shiftwise/core";
import { categorical, fit, mlp } from "@shiftwise/nn";
import { expect, test } from "vitest";
import { learnPrior, loadPrior, meanField, priorModel, savePrior } from "../src/index.js";

const x = Array.from({ length: 30 }, (_, at) => [Math.sin(at), Math.cos(3 * at)]);
const parts = { network: mlp([4], { activation: "tanh" }), likelihood: categorical({ classes: 3 }), steps: 20 };
const knowledge = (h, rows) => h(rows).slice([0, 0], [-1, 1]);
const fixture = readFileSync(new URL("fixtures/prior-v1.safetensors", import.meta.url));

test.each([
  ["a diagonal prior", {}, {}],
  ["a low-rank prior", { rank: 2 }, {}],
  ["a prior with point parameters", {}, { groups: { bias0: "point" } }],
])("%s comes back with the same functions, posterior and bytes", async (_, own, shared) => {
  const prior = await learnPrior({ source: { x }, features: ["a", "b"] }, { ...parts, ...own, ...shared, knowledge });
  const bytes = await savePrior(prior);
  const loaded = await loadPrior(bytes);
  expect(loaded.gaussian).toEqual(prior.gaussian);
  expect(loaded.architecture.inputs).toEqual(prior.architecture.inputs);
  expect(await priorModel(loaded).sample(x, { draws: 2 })).toEqual(await priorModel(prior).sample(x, { draws: 2 }));
  expect(await savePrior(loaded)).toEqual(bytes);

  const source = { x, y: x.map((_, at) => at % 3) };
  const fitUnder = async (prior) =>
    (await fit({ source }, { ...parts, ...shared, prior, posterior: meanField() })).members;
  expect(await fitUnder(loaded)).toEqual(await fitUnder(prior));
});

// Never write this file again: it stands for the files that users have.
test("a file of version 1 still opens, and means the same", async () => {
  const prior = await loadPrior(fixture);
  expect(prior).toMatchObject({ spread: 0.5, warnings: [] });
  expect(prior.architecture.inputs.features.map(({ column }) => column)).toEqual(["dose", "site"]);
  expect(prior.gaussian.scale).toEqual(new Float32Array(9).fill(2 ** -20));
  expect(prior.gaussian.factor).toEqual({ rows: 1, cols: 9, data: new Float32Array(9).fill(2 ** -21) });
  // 10 + 2 × (relu(dose + 3 site + 0.5) - 2 relu(2 dose - site) + 0.25)
  const { mean } = await priorModel(prior).predict([[1, 1]]);
  expect(mean[0]).toBeCloseTo(10 + 2 * (4.5 - 2 + 0.25), 3);
});

const { tensors, metadata } = decodeSafetensors(fixture);
const edited = (changes) => encodeSafetensors({ tensors, metadata: { ...metadata, ...changes } });
const resealed = (changedTensors, changes = {}) =>
  encodeSealed(
    { tensors: { ...tensors, ...changedTensors }, metadata: { ...metadata, ...changes } },
    { format: "shiftwise-prior", version: 1 },
  );
const scales = (data) => ({ "member0/posterior/scale": { shape: [data.length], data } });

test.each([
  ["cut short", "DAMAGED_FILE", /needs/, () => fixture.subarray(0, -4)],
  ["with a changed weight", "DAMAGED_FILE", /checksum/, () => fixture.with(-3, 7)],
  ["of a later version", "NEWER_FORMAT", /version 2.*Upgrade/, () => edited({ formatVersion: "2" })],
  ["that holds a model", "NOT_A_PRIOR", /savePrior/, () => edited({ format: "shiftwise-model" })],
  ["with scales of 0", "DAMAGED_FILE", /above 0/, () => resealed(scales(new Float32Array(9)))],
  ["with too few scales", "DAMAGED_FILE", /9 finite/, () => resealed(scales(Float32Array.of(1)))],
  ["with whole numbers", "DAMAGED_FILE", /float32/, () => resealed(scales(new Int32Array(9).fill(1)))],
  ["without its warnings", "DAMAGED_FILE", /warnings/, () => resealed({}, { health: "{}" })],
])("a file %s is refused by name", async (_, code, reason, bytes) => {
  const error = await loadPrior(await bytes(), "dose.prior").catch((thrown) => thrown);
  expect(error).toMatchObject({ name: "InputError", code, message: expect.stringMatching(/^dose\.prior/) });
  expect(error.message).toMatch(reason);
});

test("a path is not a file's bytes, and a user's own network cannot be saved", async () => {
  await expect(loadPrior("dose.prior")).rejects.toThrow(/Read the file/);
  const network = { ...parts.network, spec: undefined };
  const prior = await learnPrior({ source: { x } }, { ...parts, network, knowledge });
  await expect(savePrior(prior)).rejects.toMatchObject({ code: "NO_SPEC" });
});
