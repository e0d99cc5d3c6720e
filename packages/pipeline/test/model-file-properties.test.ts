import { readFileSync } from "node:fs";
import { decodeSafetensors, encodeSealed, isInputError } from "@shiftwise/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadModel } from "../src/index.js";
import recorded from "./fixtures/format-1.json";
import { asTable } from "./tables.js";

// These files are sealed anew after each change, so that the checksum shields nothing behind it.

const FORMAT = { format: "shiftwise-model", noun: "model", writer: "fit" };
const CODE = "globalThis.ranFromFile = true";
const LIES = [0, -1, 1.5, 3, 1e6, 2 ** 31, 1e18, null, true, "", "constructor", "__proto__", CODE, [], {}, undefined];

/** The path of every value within `json`. */
const pathsOf = (json) =>
  Object.entries(typeof json === "object" ? (json ?? {}) : {}).flatMap(([key, value]) => [
    [key],
    ...pathsOf(value).map((path) => [key, ...path]),
  ]);

const first = recorded.map(({ file, rows }) => ({
  file,
  rows,
  version: 1,
  saved: readFileSync(new URL(`fixtures/${file}`, import.meta.url)),
}));
const resaved = await Promise.all(
  first.map(async (each) => ({ ...each, version: 2, saved: await (await loadModel(each.saved)).toBytes() })),
);

describe.each([...first, ...resaved])("$file in version $version", ({ saved, version, rows }) => {
  const { tensors, metadata } = decodeSafetensors(saved);
  const { checksum, format, formatVersion, ...texts } = metadata;
  const settings = () => Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, JSON.parse(text)]));

  /** Either the file is refused by name, or it is a model whose predictions are numbers. */
  async function expectRefusedOrSound(changed) {
    const bytes = await encodeSealed({ tensors, metadata: texts, ...changed }, { ...FORMAT, version });
    const model = await loadModel(bytes, { name: "m.st" }).catch((error) => {
      expect(error).toMatchObject({ name: "InputError", message: expect.stringMatching(/^m\.st /) });
    });
    // It may now ask for a column that the rows lack.
    const predicted = await model?.predict(asTable(rows)).catch((error) => {
      if (!isInputError(error)) throw error;
      expect(error.message).toMatch(/^the table/);
    });
    for (const field of ["prediction", "probabilities", "lower", "epistemic", "aleatoric", "unfamiliar"])
      expect(Array.from(predicted?.[field]?.data ?? predicted?.[field] ?? []).filter(Number.isNaN)).toEqual([]);
    expect(globalThis.ranFromFile).toBeUndefined();
  }

  test("whatever a setting says, it is refused or sound", async () => {
    const paths = fc.constantFrom(...pathsOf(settings()));
    const lie = (path, value) => {
      const json = settings();
      path.slice(0, -1).reduce((parent, key) => parent[key], json)[path.at(-1)] = value;
      const entries = Object.entries(json).map(([name, part]) => [name, JSON.stringify(part) ?? ""]);
      return expectRefusedOrSound({ metadata: Object.fromEntries(entries) });
    };
    await fc.assert(fc.asyncProperty(paths, fc.constantFrom(...LIES), lie), { seed: 1, numRuns: 100 });
  });

  test("whatever becomes of a tensor, it is refused or sound", async () => {
    const changes = [
      () => undefined,
      ({ data }) => ({ shape: [data.length - 1], data: data.slice(1) }),
      ({ data }) => ({ shape: [1], data: data.slice(0, 1) }),
      ({ data }) => ({ shape: [1, data.length, 1], data }),
      ({ data }) => ({ shape: [2 ** 40, 0], data: data.slice(0, 0) }),
      ({ shape, data }) => ({ shape, data: Int32Array.from(data) }),
      ({ shape, data }) => ({ shape, data: data.with(0, NaN) }),
    ];
    const names = fc.constantFrom(...Object.keys(tensors).filter((name) => tensors[name].data.length > 0));
    const spoil = (name, change) => {
      const entries = Object.entries({ ...tensors, [name]: changes[change](tensors[name]) });
      return expectRefusedOrSound({ tensors: Object.fromEntries(entries.filter(([, tensor]) => tensor)) });
    };
    await fc.assert(fc.asyncProperty(names, fc.nat(changes.length - 1), spoil), { seed: 1, numRuns: 40 });
  });
});
