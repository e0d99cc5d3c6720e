import { createHash } from "node:crypto";
import { decodeSafetensors, encodeSafetensors, isInputError } from "@shiftwise/core";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadModel } from "../src/index.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, records } from "./tables.js";

const rows = (seed) =>
  records(seed, 18, (normal, random) => ({ a: normal(), b: ["u", "v"][random.integer(2)], y: normal() }));
const fitted = async (options) =>
  (await fitBriefly(asTable(rows(1)), { label: "y", knowledge: "- increasing: a", ...options })).model;

let model, bytes;
beforeAll(async () => {
  model = await fitted({ target: asTable(rows(2)) });
  bytes = await model.toBytes();
});

test("a loaded model predicts and saves exactly as the fitted one", async () => {
  const loaded = await loadModel(bytes);
  expect(await loaded.predict(asTable(rows(3)))).toEqual(await model.predict(asTable(rows(3))));
  expect(decodeSafetensors(await loaded.toBytes()).tensors).toEqual(decodeSafetensors(bytes).tensors);
  expect(decodeSafetensors(bytes).metadata.formatVersion).toBe("2");
});

test("the target's labels change no byte, whether true, spoiled or absent, but the seed does", async () => {
  for (const y of ["nonsense", undefined]) {
    const target = asTable(rows(2).map(({ a, b }) => ({ a, b, ...(y && { y }) })));
    expect(await (await fitted({ target })).toBytes()).toEqual(bytes);
  }
  expect(await (await fitted({ target: asTable(rows(2)), seed: 1 })).toBytes()).not.toEqual(bytes);
});

test("any changed byte or cut end is refused as bad input", async () => {
  const headerEnd = 8 + new DataView(bytes.buffer).getUint32(0, true);
  const places = fc.oneof(fc.nat(headerEnd - 9), fc.integer({ min: headerEnd, max: bytes.length - 1 }));
  const refused = (damaged) => loadModel(damaged).then(() => false, isInputError);
  await fc.assert(
    fc.asyncProperty(places, fc.integer({ min: 1, max: 255 }), async (at, flip) => {
      return (await refused(bytes.with(at, bytes[at] ^ flip))) && refused(bytes.subarray(0, at));
    }),
    { seed: 1, numRuns: 150 },
  );
});

/** The file with other metadata, and a checksum to match. */
function rewritten(change) {
  const { tensors, metadata } = decodeSafetensors(bytes);
  const { checksum, ...edited } = { ...metadata, ...change(metadata) };
  const digest = createHash("sha256")
    .update(encodeSafetensors({ tensors, metadata: edited }))
    .digest("hex");
  return encodeSafetensors({ tensors, metadata: { ...edited, checksum: digest } });
}

const inNetwork = (text, other) => (metadata) => ({
  "predictor0/model": metadata["predictor0/model"].replace(text, other),
});

test.each([
  [() => ({ formatVersion: "3" }), /m\.st has format version 3.*Upgrade/],
  [() => ({ format: "pt" }), /m\.st is not a Shiftwise model/],
  [inNetwork("[50,50]", "[1000000,50]"), /m\.st is damaged.*not of the stated sizes/],
  [inNetwork("mean-field", "eval"), /m\.st is damaged.*no built-in posterior/],
  [() => ({ blend: JSON.stringify([{ kind: "eval", weight: 1 }]) }), /m\.st is damaged.*no built-in predictor/],
  [() => ({ family: JSON.stringify({ name: "eval" }) }), /m\.st is damaged.*no family "eval"/],
  [() => ({ encoder: "{" }), /m\.st is damaged/],
  [() => ({ calibration: JSON.stringify({ noiseScale: -1, stretch: 1, drift: 0, blanks: [] }) }), /m\.st is damaged/],
])("a file that says something else is refused by name: %#", async (change, message) => {
  await expect(loadModel(rewritten(change), { name: "m.st" })).rejects.toThrow(message);
});
