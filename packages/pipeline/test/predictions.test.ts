import { parseCsv, textColumn } from "@shiftwise/datasets";
import { beforeAll, describe, expect, test } from "vitest";
import { fitTable, predictionsToCsv } from "../src/index.js";
import { asTable, codes, mean, records } from "./tables.js";

describe.each(["mean-field", "low-rank"])("a regression with a %s posterior", (posterior) => {
  // A label with a large offset and a known noise of 500.
  const houses = (seed, count) =>
    records(seed, count, (normal, random) => {
      const [area, age, town] = [100 + 20 * normal(), normal(), ["Ely", "Bath"][random.integer(2)]];
      return {
        area,
        age,
        town,
        price: 3e9 + 100 * area + 1000 * Math.abs(age) + (town === "Bath" ? 2000 : 0) + 500 * normal(),
      };
    });
  let model;
  beforeAll(async () => ({ model } = await fitTable(asTable(houses(1, 600)), { label: "price", posterior })));

  test("comes near the true noise, in the label's units, and covers what it should", async () => {
    const fresh = asTable(houses(2, 2000));
    const { rmse, coverage } = await model.evaluate(fresh);
    expect(rmse).toBeLessThan(1.15 * 500);
    expect(Math.abs(coverage - 0.9)).toBeLessThan(0.05);
    expect(Math.abs((await model.evaluate(fresh, { coverage: 0.5 })).coverage - 0.5)).toBeLessThan(0.07);
    const { aleatoric, unfamiliar } = await model.predict(fresh);
    expect(Math.abs(mean(aleatoric) / 500 - 1)).toBeLessThan(0.2);
    expect(Math.abs(mean(unfamiliar) - 0.5)).toBeLessThan(0.1);
  });

  test("doubts itself more the further it is from the data, while the noise stays", async () => {
    const rows = [100, 220, 500].map((area) => ({ area, age: 0, town: "Ely" }));
    const { prediction, epistemic, aleatoric, unfamiliar } = await model.predict(asTable(rows));
    expect(epistemic[1]).toBeGreaterThan(1.5 * epistemic[0]);
    // Outside the training range, it keeps step with how far the value has moved the prediction.
    expect(epistemic[2]).toBeGreaterThan(epistemic[1]);
    for (const row of [1, 2]) expect(epistemic[row] / (prediction[row] - prediction[0])).toBeCloseTo(1, 0.7);
    expect(aleatoric[2]).toBeCloseTo(aleatoric[0], 6);
    expect(unfamiliar[2]).toBe(1);
  });

  test("predicts a row the same alone, in any column order, and copes with gaps and new categories", async () => {
    const many = houses(3, 300);
    const { town, age, area } = many[250];
    const alone = await model.predict(asTable([{ TOWN: town, extra: 1, age, area }]));
    expect(alone.lower[0]).toBe((await model.predict(asTable(many))).lower[250]);
    const odd = await model.predict(asTable([{ area: 100, age: null, town: "York" }]));
    expect(Math.abs(odd.prediction[0] - 3e9 - 11_000)).toBeLessThan(3000);
    expect(odd.warnings.map(({ message }) => message).join()).toMatch(/York/);
  });
});

test("noise that varies with the row is found", async () => {
  const rows = records(4, 1500, (normal, random) => {
    const x = 2 * random.uniform();
    return { x, y: x + (0.1 + x) * normal() };
  });
  const { model, report } = await fitTable(asTable(rows), { label: "y" });
  const { aleatoric } = await model.predict(asTable([{ x: 0.2 }, { x: 1.8 }]));
  expect(report.settings.noise).toBe("by-row");
  expect(Math.abs(aleatoric[0] / 0.3 - 1)).toBeLessThan(0.3);
  expect(Math.abs(aleatoric[1] / 1.9 - 1)).toBeLessThan(0.3);
});

describe("a classifier", () => {
  const CLASSES = ["007", "=Big", "small, red"];
  const blobs = (seed, count) =>
    records(seed, count, (normal, random) => {
      const kind = random.integer(3);
      return { a: 4 * kind + normal(), b: normal(), kind: CLASSES[kind] };
    });
  let model, report;
  beforeAll(
    async () =>
      ({ model, report } = await fitTable(asTable([...blobs(5, 400), { a: 0, b: 0, kind: null }]), { label: "Kind" })),
  );

  test("comes near the best possible accuracy, and says which rows it left out", async () => {
    const { accuracy, logLoss, coverage } = await model.evaluate(asTable(blobs(6, 2000)));
    // Two boundaries, each 2 standard deviations from the centres beside it.
    expect(accuracy).toBeGreaterThan(1 - (4 / 3) * 0.02275 - 0.015);
    expect(logLoss).toBeLessThan(0.13);
    expect(coverage).toBeGreaterThan(0.9);
    expect([report.rows, codes(report)]).toEqual([400, ["MISSING_LABELS"]]);
  });

  test("calls a boundary noise, and a far-off row its own doubt", async () => {
    const rows = [
      [8, 0],
      [2, 0],
      [20, 0],
      [80, 0],
    ].map(([a, b]) => ({ a, b }));
    const { entropy, epistemic, set, probabilities } = await model.predict(asTable(rows));
    expect(entropy[1]).toBeGreaterThan(0.6);
    expect(epistemic[1]).toBeLessThan(0.3 * entropy[1]);
    expect(epistemic[2]).toBeGreaterThan(5 * epistemic[0]);
    expect(epistemic[3]).toBeGreaterThan(0.9 * Math.log(3));
    expect(set.map((members) => members.length)).toEqual([1, 2, expect.any(Number), 3]);
    // The classes are about equally common.
    for (const chance of probabilities.data.subarray(9)) expect(chance).toBeCloseTo(1 / 3, 1);
  });

  test("writes labels as they were written, but never as a formula", async () => {
    const table = asTable([0, 4, 8].map((a) => ({ id: `row ${a}`, a, b: 0 })));
    const written = parseCsv(predictionsToCsv(await model.predict(table), { table, keep: ["ID"] }));
    expect(written.columns).toEqual([
      "id",
      "prediction",
      "p_007",
      "p_=Big",
      "p_small, red",
      "set",
      "entropy",
      "epistemic",
      "unfamiliar",
    ]);
    expect(textColumn(written, "prediction")).toEqual(["007", "'=Big", "small, red"]);
    expect(textColumn(written, "set").map((cell) => JSON.parse(cell))).toEqual(CLASSES.map((name) => [name]));
  });

  test("counts a class that it never saw as wrong", async () => {
    const result = await model.evaluate(
      asTable([
        { a: 0, b: 0, kind: "007" },
        { a: 0, b: 0, kind: "new" },
      ]),
    );
    expect(result).toMatchObject({ rows: 2, accuracy: 0.5, coverage: 0.5 });
    expect(result.logLoss).toBeCloseTo(-Math.log(1e-15) / 2, 1);
    expect(codes(result)).toEqual(["UNKNOWN_CLASS"]);
  });
});

test.each([3, 8, 15, 25])("%d rows are enough to learn a line, with a warning below 20", async (count) => {
  const table = asTable(Array.from({ length: count }, (_, x) => ({ x, y: 2.5 * x + 0.5 })));
  const { model, report } = await fitTable(table, { label: "y", task: "regression" });
  expect(codes(report)).toEqual(count < 20 ? ["FEW_ROWS"] : ["FEW_CALIBRATION_ROWS"]);
  expect((await model.evaluate(table)).rmse).toBeLessThan(0.15 * count);
});

describe("doubt about what training never showed", () => {
  const EFFECTS = { low: 0, mid: 10, high: 20 };
  const rows = records(7, 500, (normal, random) => {
    const [side, z, kind] = [
      6 * random.integer(2) - 3 + 0.3 * normal(),
      normal(),
      Object.keys(EFFECTS)[random.integer(3)],
    ];
    return { side, z, kind, y: side + 5 * z + EFFECTS[kind] + 0.2 * normal() };
  });
  const usual = { side: 3, z: 0, kind: "mid" };

  test.each(["mean-field", "ensemble"])(
    "with %s, a blank or new cell costs what it could have decided",
    async (posterior) => {
      const { model } = await fitTable(asTable(rows), { label: "y", posterior });
      const probes = [usual, { ...usual, z: null }, { ...usual, kind: "new" }, { ...usual, side: 0 }];
      const { prediction, epistemic, lower, upper, unfamiliar } = await model.predict(asTable(probes));
      expect(epistemic[0]).toBeLessThan(0.5);
      expect(epistemic[1] / 5).toBeCloseTo(1, 0.7);
      expect(prediction[1]).toBeCloseTo(13, 0);
      expect([lower[2] < 4, upper[2] > 22, unfamiliar[2]]).toEqual([true, true, 1]);
      expect((await model.predict(asTable([usual]))).prediction[0]).toBeCloseTo(prediction[0], 10);
    },
  );

  test("the gap between two clusters is doubted", async () => {
    const clusters = rows.map(({ side }) => ({ side, y: Math.sin(side) }));
    const { model } = await fitTable(asTable(clusters), { label: "y" });
    const { epistemic } = await model.predict(asTable([{ side: 3 }, { side: 0 }]));
    expect(epistemic[1]).toBeGreaterThan(3 * epistemic[0]);
  });
});

test("a cell that swamps its column is named", async () => {
  const rows = records(8, 60, (normal) => ({ x: normal(), rare: 0, y: normal() }));
  Object.assign(rows[9], { x: 9999, rare: 1 });
  const { report } = await fitTable(asTable(rows), { label: "y" });
  expect(report.warnings.filter(({ code }) => code !== "FEW_CALIBRATION_ROWS")).toEqual([
    { code: "EXTREME_VALUE", message: expect.stringMatching(/record 10: column "x" has "9999"/) },
    expect.objectContaining({ code: "NOTHING_LEARNED" }),
  ]);
});

test("suggest asks about the boundary between classes, all along it, and not twice about one row", async () => {
  const make = (seed, count) => records(seed, count, (normal) => ({ a: normal(), b: normal() }));
  // Without noise, trees would leave hardly a row in doubt.
  const noise = make(8, 200);
  const { model } = await fitTable(asTable(make(9, 200).map((row, at) => ({ ...row, y: row.a > 0.2 * noise[at].a }))), {
    label: "y",
  });
  const pool = make(10, 300).flatMap((row) => [row, row]);
  const { rows } = await model.suggest(asTable(pool), { count: 5 });
  const [a, b] = ["a", "b"].map((name) => rows.map((row) => pool[row][name]));
  expect(Math.max(...a.map(Math.abs))).toBeLessThan(0.3);
  expect([new Set(b).size, Math.max(...b) - Math.min(...b) > 2]).toEqual([5, true]);
});
