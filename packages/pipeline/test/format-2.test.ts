// The files and their predictions were written when version 2 was new. Never make them again.
import { readFileSync } from "node:fs";
import { decodeSafetensors } from "@shiftwise/core";
import { expect, test } from "vitest";
import { loadModel, monitor, update } from "../src/index.js";
import recorded from "./fixtures/format-2.json";

test.each(recorded)("$file predicts as it did", async ({ file, rows, expected, byDomain }) => {
  const bytes = readFileSync(new URL(`fixtures/${file}`, import.meta.url));
  expect(decodeSafetensors(bytes).metadata.formatVersion).toBe("2");
  const model = await loadModel(bytes);
  rows.forEach((row, at) => {
    const close = Object.entries(expected[at]).map(([name, value]) => [
      name,
      typeof value === "number" ? expect.closeTo(value, 4) : value,
    ]);
    expect(model.predictOne(row)).toMatchObject(Object.fromEntries(close));
  });
  if (!byDomain) return;
  const { prediction } = await model.predict(rows, { domain: "site" });
  expect([...prediction]).toEqual(byDomain.map((value) => expect.closeTo(value, 4)));
});

test("a model with a time keeps what monitor and update go by", async () => {
  const { file, seen } = recorded.find((each) => each.seen);
  const model = await loadModel(readFileSync(new URL(`fixtures/${file}`, import.meta.url)));
  expect(await monitor(model, seen)).toMatchObject({ time: "date", warnings: [] });
  expect((await update(model, seen)).report).toMatchObject({ rows: 0, seen: 3 });
});
