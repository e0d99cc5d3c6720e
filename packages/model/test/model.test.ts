import { readFileSync } from "node:fs";
import { tableFromRecords } from "@shiftwise/table";
import { expect, test } from "vitest";
import { inspectModel, loadModel } from "../src/index.js";

// It was fitted to litres = 1 + weight / 200 − 1.5 for diesel, with a noise of 0.3.
const bytes = readFileSync(new URL("../example.safetensors", import.meta.url));
const model = await loadModel(bytes);
const cars = [
  { weight: 1200, fuel: "petrol" },
  { weight: 1600, fuel: "diesel" },
  { weight: null, fuel: "petrol" },
  { weight: 90_000, fuel: "steam" },
];

test("a record gets its known mean, in an interval of the noise's width", () => {
  const { prediction, lower, upper, warnings } = model.predictOne(cars[0]);
  expect(Math.abs(prediction - 7)).toBeLessThan(0.1);
  expect(Math.abs((upper - lower) / (2 * 1.645 * 0.3) - 1)).toBeLessThan(0.25);
  expect(warnings).toEqual([]);
  expect(model.predictOne(cars[0], { coverage: 0.5 }).upper).toBeLessThan(upper);
});

test("one record, many records and a table give the same bits", async () => {
  const many = await model.predict(cars);
  expect(await model.predict(tableFromRecords(cars))).toEqual(many);
  cars.forEach((car, row) => {
    const { warnings, ...one } = model.predictOne(car);
    expect(Object.keys(one)).toEqual(["prediction", "lower", "upper", "epistemic", "aleatoric", "unfamiliar"]);
    for (const [name, value] of Object.entries(one)) expect(value).toBe(many[name][row]);
  });
});

test("it opens from an ArrayBuffer, as fetch gives one", async () => {
  const opened = await loadModel(Uint8Array.from(bytes).buffer);
  expect(inspectModel(opened)).toMatchObject({ label: "litres", rules: ["increasing: weight"] });
});

test("records are scored, with the rules", async () => {
  const labelled = [7, 100].map((litres) => ({ ...cars[0], litres }));
  expect(await model.evaluate(labelled)).toMatchObject({ rows: 2, coverage: 0.5, rules: [{ rows: 2, share: 0 }] });
});

test.each([
  [() => model.predictOne({ wieght: 1200, fuel: "petrol" }), /The row.*"weight"/],
  [() => model.predictOne(cars), /give an object of column names/],
  [() => model.predictOne({ weight: "heavy", fuel: "petrol" }), /"heavy"/],
  [() => model.predictOne(cars[0], { coverge: 0.5 }), /no option "coverge"/],
])("a bad record is refused by its cause: %#", (call, message) => expect(call).toThrow(message));

test("bad input to predict rejects its promise", async () => {
  await expect(model.predict(cars[0])).rejects.toThrow(/Give one object for each row/);
});
