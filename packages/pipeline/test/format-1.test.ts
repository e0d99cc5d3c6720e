// The files and their predictions were written by commit 1ef2db0. Never make them again.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadModel } from "../src/index.js";
import first from "./fixtures/format-1.json";
import far from "./fixtures/format-1-far.json";
import kinds from "./fixtures/format-1-kinds.json";
import { asTable } from "./tables.js";

const recorded = [...first, ...far, ...kinds.models.map((model) => ({ ...model, rows: kinds.rows }))];

test.each(recorded)("$file predicts as it did, also once saved again", async ({ file, rows, options, expected }) => {
  const opened = await loadModel(readFileSync(new URL(`fixtures/${file}`, import.meta.url)));
  for (const model of [opened, await loadModel(await opened.toBytes())]) {
    const predicted = await model.predict(asTable(rows), options);
    for (const [name, values] of Object.entries(expected)) {
      // Four decimals, or five digits of a value over 10: float32 sums in another order differ by about as much.
      const decimals = (value) => 4 - Math.max(0, Math.log10(Math.abs(value)) - 1);
      const close = values.map((value) => (typeof value === "number" ? expect.closeTo(value, decimals(value)) : value));
      expect(Array.from(predicted[name].data ?? predicted[name])).toEqual(close);
    }
  }
});
