import { rowOf } from "@shiftwise/core";
import { beforeAll, describe, expect, test } from "vitest";
import { fitTable, predictInChunks } from "../src/index.js";
import { prepareTable } from "../src/tables/prepare.js";
import { selectRows } from "@shiftwise/datasets";
import { plant } from "./shifts.js";
import { asTable, codes, mean, records } from "./tables.js";

const fit = (rows, options) => fitTable(asTable(rows), { label: "y", ...options });
const changed = (rows, count, change) => rows.map((row, at) => (at < count ? { ...row, ...change(row) } : row));
const [train, fresh] = [plant(1, 600), plant(2, 500)];
/** Of a 90% interval, under a noise of 4. */
const WIDTH = 13.2;

test.each([1, 4, 12, 40])("after %i blanks in training, rows with a blank are still covered", async (count) => {
  const { model } = await fit(changed(train, count, () => ({ celsius: null })));
  const scores = await model.evaluate(asTable(changed(fresh, 500, () => ({ celsius: null }))));
  expect(scores.coverage).toBeGreaterThan(0.84);
  expect(codes(scores)).toEqual(count < 10 ? ["MISSING_IMPUTED"] : ["MORE_BLANKS"]);
  expect((await model.evaluate(asTable(fresh))).meanWidth).toBeLessThan(1.35 * WIDTH);
});

test("many blanks that tell the label cost no width", async () => {
  const closed = (rows, count) => changed(rows, count, ({ celsius, y }) => ({ celsius: null, y: y + 2 * celsius }));
  const { model } = await fit(closed(train, 150));
  expect((await model.evaluate(asTable(closed(fresh, 500)))).meanWidth).toBeLessThan(1.3 * WIDTH);
});

describe("a column outside its training range", () => {
  let model;
  beforeAll(async () => ({ model } = await fit(train)));

  test.each([
    [
      ({ celsius }) => ({ celsius: 1.8 * celsius + 32 }),
      /"celsius".*about [12].* to 35.* rows \(record 1,.*Fahrenheit/,
    ],
    [({ celsius }) => ({ celsius: celsius + 273.15 }), /"celsius".*500 rows.*kelvins/],
    [({ humidity }) => ({ humidity: humidity / 100 }), /"humidity".*fractions/],
    [() => ({ celsius: -999 }), /"celsius".*--missing=-999/],
  ])("is named, and still covered: %#", async (change, message) => {
    const { coverage, warnings } = await model.evaluate(asTable(changed(fresh, 500, change)));
    expect(warnings).toEqual([{ code: "OUT_OF_RANGE", message: expect.stringMatching(message) }]);
    expect(coverage).toBeGreaterThan(0.8);
  });

  test("leaves ordinary rows alone, and is counted over chunks", async () => {
    const table = asTable(changed(fresh, 25, () => ({ celsius: -999 })).reverse());
    const [whole, clean] = [await model.predict(table), await model.predict(asTable(fresh.toReversed()))];
    expect([clean.warnings, whole.upper.subarray(0, 475)]).toEqual([[], clean.upper.subarray(0, 475)]);
    const parts = [0, 490].map((start) => selectRows(table, [...fresh.keys()].slice(start, start + 490)));
    let last;
    for await (last of predictInChunks(model, { chunks: () => parts })) continue;
    expect(last.predictions.warnings).toEqual(whole.warnings);
  });

  test("is still found after one such value in training", async () => {
    const { model: own } = await fit(changed(train, 1, () => ({ celsius: -999 })));
    const scores = await own.evaluate(asTable(changed(fresh, 500, () => ({ celsius: -999 }))));
    expect([codes(scores), scores.coverage > 0.8]).toEqual([["OUT_OF_RANGE"], true]);
  });
});

describe("an amount that cannot be negative", () => {
  const houses = (seed, count) =>
    records(seed, count, (normal) => {
      const [area, cellar] = [
        Math.round(1500 * Math.exp(0.4 * normal())),
        Math.max(0, Math.round(600 + 500 * normal())),
      ];
      return { area, cellar, y: 0.1 * area + 0.05 * cellar + 8 * normal() };
    });
  let model;
  beforeAll(async () => ({ model } = await fit(houses(1, 600))));

  test.each([
    [({ area }) => ({ area: area / 10.764 }), /"area".*square metres where training had square feet/],
    [() => ({ area: 0 }), /"area".*It has 0 there/],
    [() => ({ area: -1 }), /"area".*--missing=-1\./],
    [() => ({ cellar: -1 }), /"cellar".*--missing=-1\./],
  ])("is named and covered when it shrinks to near zero or below: %#", async (change, message) => {
    const table = asTable(changed(houses(2, 500), 500, change));
    const { warnings } = await model.predict(table);
    expect(warnings).toEqual([{ code: "OUT_OF_RANGE", message: expect.stringMatching(message) }]);
    expect((await model.evaluate(table)).coverage).toBeGreaterThan(0.8);
  });

  test("may still be zero, or a little smaller than in training", async () => {
    const { meanWidth, warnings } = await model.evaluate(asTable(houses(2, 3000)));
    expect([warnings, meanWidth < 1.2 * 2 * 1.645 * 8]).toEqual([[], true]);
  });
});

test("a year that the target takes up is no mistake, but one far past it is", async () => {
  const sales = (seed, count, first, years) =>
    records(seed, count, (normal, random) => {
      const [year, size] = [first + random.integer(years), normal()];
      return { year, size, y: year - 2000 + size + 0.3 * normal() };
    });
  const later = sales(2, 500, 2010, 5);
  const { model } = await fit(sales(1, 600, 2000, 10), { target: asTable(later.map(({ y, ...row }) => row)) });
  const { coverage, meanWidth, warnings } = await model.evaluate(asTable(later));
  // As mistakes, they would have moved the prediction by 7.5, and had intervals of 25.
  expect([coverage > 0.85, meanWidth < 12, warnings]).toEqual([true, true, []]);
  expect(model.predictOne({ year: 2100, size: 0 }).warnings).toMatchObject([{ code: "OUT_OF_RANGE" }]);
});

test("an odd row falls back on the base rate, and keeps every class in its set", async () => {
  const rows = records(1, 1500, (normal, random) => {
    const rate = normal();
    return {
      rate,
      accounts: 1 + random.integer(20),
      y: random.uniform() < 1 / (1 + Math.exp(3 - rate)) ? "bad" : "good",
    };
  });
  const { model } = await fit(rows);
  const { probabilities, set } = await model.predict(asTable([{ rate: -1.5, accounts: 400 }]));
  expect(rowOf(probabilities, 0)[0]).toBeCloseTo(mean(rows.map(({ y }) => y === "bad")), 2);
  expect(set).toEqual([["good", "bad"]]);
});

describe("gross labels", () => {
  const leftOut = (rows, options) => prepareTable(asTable(rows), { label: "y", ...options }).leftOut.length;

  test.each([0, 99999])("of %i are named, and cost no width", async (y) => {
    const { model, report } = await fit(changed(train, 3, () => ({ y })));
    const { meanWidth, rmse } = await model.evaluate(asTable(fresh));
    expect([meanWidth < 1.15 * WIDTH, rmse < 4.3, report.rows]).toEqual([true, true, 600]);
    expect(report.warnings).toEqual([
      { code: "EXTREME_VALUE", message: expect.stringMatching(/record 1 .*record 2 .*record 3 /) },
    ]);
  });

  test("that are kept still cost little width", async () => {
    const rows = changed(train, 3, () => ({ y: 0 }));
    const { model } = await fit(rows, { keepExtremeLabels: true });
    expect(leftOut(rows, { keepExtremeLabels: true })).toBe(0);
    expect((await model.evaluate(asTable(fresh))).meanWidth).toBeLessThan(3 * WIDTH);
  });

  test.each([
    ["a heavy tail", (normal) => ({ y: Math.exp(2 * normal()) })],
    ["Cauchy noise", (normal) => ({ y: normal() / normal() })],
    ["rare claims", (normal, random) => ({ y: random.uniform() < 0.02 ? 1000 + normal() : 0 })],
    ["a rare kind of row", (normal, random) => ((b) => ({ b, y: normal() + (b > 0.98 ? 100 : 0) }))(random.uniform())],
  ])("are not seen in %s", (_, make) => {
    const tables = Array.from({ length: 20 }, (_, seed) =>
      records(seed, 500, (normal, random) => ({ a: normal(), ...make(normal, random) })),
    );
    expect(tables.map((rows) => leftOut(rows))).toEqual(tables.map(() => 0));
  });
});
