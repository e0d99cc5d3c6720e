import { isInputError, type Safetensors } from "@shiftwise/core";
import { expect, test } from "vitest";
import { readPredictor } from "../src/predictors/read.js";
import { matrix, randomFile, tensor } from "./predictor-files.js";

const MLP = { kind: "mlp", hidden: [3], activation: "relu" };
const ADAPTERS = { kind: "adapters", network: MLP, domains: 2, first: 0, domain: 1, rank: 2, scale: 0.5 };
const WIDENED = { kind: "widened", inner: MLP, width: 6, copies: 2, muted: [] };
const LATENT = { kind: "latentDomain", hidden: [3], dimensions: 2, encoder: [2] };
const GAUSSIAN = { kind: "gaussian", noise: "constant", centre: [0], scale: [1] };
/** The weights of a 2-3-1 network. */
const SIZE = 13;

function fileWith(described: object, tensors: Safetensors["tensors"] = {}): Safetensors {
  const file = randomFile(2, [3], 0, described);
  const added = Object.entries(tensors).map(([path, values]) => [`member0/${path}`, values]);
  return { ...file, tensors: { ...file.tensors, ...Object.fromEntries(added) } };
}

function expectDamaged(file: Safetensors, message: RegExp): void {
  expect(() => readPredictor(file)).toThrow(
    expect.objectContaining({ code: "DAMAGED_FILE", message: expect.stringMatching(message) }),
  );
}

test.each([
  [{ network: { ...MLP, hidden: [1e6, 1e6] } }, /is missing|not of the stated sizes/],
  [{ network: { ...MLP, hidden: [2 ** 50] } }, /not of the stated sizes/],
  [{ network: { ...MLP, hidden: [0.5] } }, /"hidden"/],
  [{ network: { ...ADAPTERS, network: { ...MLP, hidden: new Array(1e5).fill(1) } } }, /over 1000 layers/],
  [{ network: { ...MLP, activation: "constructor" } }, /no built-in activation/],
  [{ network: { kind: "convnet" } }, /"convnet" is no built-in network of a table model/],
  [{ network: { ...ADAPTERS, domains: 1e9 } }, /stated domains/],
  [{ network: { ...ADAPTERS, network: ADAPTERS } }, /inside another/],
  [{ network: { ...WIDENED, width: 1e12, copies: 1e11 } }, /not of the stated sizes/],
  [{ network: { ...WIDENED, copies: 1e11 } }, /do not fit/],
  [{ network: { kind: "cosine-head", network: { ...MLP, skip: 1 }, temperature: 1 } }, /cosine head/],
  [{ network: { ...LATENT, encoderInputs: [2] } }, /column that does not exist/],
  [{ network: { ...LATENT, dimensions: 1e12 } }, /not of the stated sizes/],
  [{ posterior: { kind: "eval" } }, /no built-in posterior/],
  [{ posterior: { kind: "dropout", rate: 1 } }, /"rate"/],
  [{ posterior: { kind: "low-rank", rank: 1e12 } }, /"factor" is missing/],
  [{ likelihood: GAUSSIAN }, /"logNoise" is missing/],
  [{ likelihood: { ...GAUSSIAN, scale: [0] } }, /"scale"/],
  [{ likelihood: { kind: "categorical", classes: 1e12 } }, /not of the stated sizes/],
  [{ members: 1e9 }, /not of the stated sizes/],
  [{ members: 2 }, /"loc" is missing/],
  [{ members: 0 }, /"members"/],
  [{ key: [1] }, /key/],
  [{ inputs: { features: { length: 1e9 }, scales: [] } }, /"features"/],
])("a damaged description is refused: %#", (described, message) => expectDamaged(fileWith(described), message));

test.each([
  [{}, { "posterior/loc": tensor(new Array(SIZE).fill(NaN)) }, /not numbers/],
  [{}, { "posterior/scale": tensor(new Array(SIZE).fill(Infinity)) }, /not numbers/],
  [{}, { "posterior/scale": tensor([1]) }, /not of the stated sizes/],
  [{}, { "fixed/noiseScale": tensor([-1], []) }, /negative/],
  [{}, { "terms/0/featureCentre": tensor([0, 0]) }, /not of the stated sizes/],
  [{ likelihood: GAUSSIAN }, { "fixed/logNoise": tensor([1000]) }, /overflows/],
  [{ posterior: { kind: "laplace" } }, { "posterior/factor": tensor([], [1e9, 0, 0, 1e9]) }, /not of the stated sizes/],
  [{ posterior: { kind: "laplace" } }, { "posterior/factor": tensor(new Float32Array(196), [1, 14, 1, 14]) }, /sizes/],
])("damaged tensors are refused: %#", (described, tensors, message) =>
  expectDamaged(fileWith(described, tensors), message),
);

test("a description that is missing, is no JSON or nests very deeply is refused", () => {
  const { tensors, metadata } = fileWith({ network: "HERE" });
  for (const damaged of [{}, { model: "{" }, { model: "null" }])
    expectDamaged({ tensors, metadata: damaged as Safetensors["metadata"] }, /not a JSON object/);
  for (const kind of ["widened"]) {
    const nested = `${`{"kind":"${kind}","width":2,"muted":[],"inner":`.repeat(1e5)}0${"}".repeat(1e5)}`;
    expectDamaged({ tensors, metadata: { model: metadata.model!.replace('"HERE"', nested) } }, /network/);
  }
});

test("whatever stands in any field, the file predicts or is refused as damaged", () => {
  const { tensors, metadata } = fileWith({ network: { ...WIDENED, width: 2 } });
  const keys = new Set(Array.from(metadata.model!.matchAll(/"(\w+)":/g), ([, key]) => key));
  for (const key of keys)
    for (const value of [undefined, null, -1, 0, 1e300, "x", [], [[]], {}]) {
      const model = JSON.stringify(JSON.parse(metadata.model!), (name, old) => (name === key ? value : old));
      try {
        readPredictor({ tensors, metadata: { model } }).predict(matrix([[1, 2]]));
      } catch (error) {
        expect(isInputError(error) && error.code, `${key}: ${JSON.stringify(value)}`).toBe("DAMAGED_FILE");
      }
    }
});
