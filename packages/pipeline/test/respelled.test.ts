import { parseCsv, withTypes } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { diagnose } from "../src/index.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, codes, records } from "./tables.js";

test("rounding by float32 is no shift", () => {
  const draw = (seed) =>
    records(seed, 400, (normal, random) => ({
      dose: [0.1, 0.2, 0.3, 0.7][Math.floor(4 * random.uniform())],
      x: normal(),
    }));
  const [source, plain] = [asTable(draw(1)), draw(2)];
  const widened = plain.map(({ dose, x }) => ({ dose: Math.fround(dose), x }));
  const found = diagnose({ source, target: asTable(widened) });
  expect([found.shifted, codes(found)]).toEqual([false, []]);
  expect(found).toEqual(diagnose({ source, target: asTable(plain) }));
});

test("a model keeps its types, and finds its codes however they are spelled", async () => {
  const rows = Array.from({ length: 24 }, (_, at) => `${at % 3},0${at % 2}5,0${at % 7},${10 * (at % 3) + at / 7}`);
  const table = withTypes(parseCsv(["store,zip,grade,y", ...rows].join("\n")), { store: "category" });
  const { model } = await fitBriefly(table, { label: "y", knowledge: "- increasing: grade", posterior: "map" });
  const { prediction, warnings } = await model.predict(parseCsv("store,zip,grade\n1,015,03\n1.0,15,3\n1e0,15.0,3"));
  expect([new Set(prediction).size, warnings]).toEqual([1, []]);
});
