import { decodeSafetensors, rowOf } from "@shiftwise/core";
import { partsOf } from "@shiftwise/model/parts";
import { describe, expect, test } from "vitest";
import { diagnose, fitTable } from "../src/index.js";
import { reportOnFit } from "../src/report/index.js";
import { sharingTrials } from "./shared-trials.js";
import { plant, tilted, unlabelled } from "./shifts.js";
import { asTable, codes, mean, records } from "./tables.js";

const fit = (rows, options) => fitTable(asTable(rows), { label: "y", ...options });

describe("a few labelled target rows", () => {
  const runner = sharingTrials();
  const scoresWith = async (count, level, options) => {
    const { model, report } = await fit(plant(1, 200), {
      labelledTarget: asTable(plant(2, count, level)),
      runner,
      ...options,
    });
    return { ...(await model.evaluate(asTable(plant(3, 500, level)))), expected: report.expected };
  };

  test.each([1, 2, 5, 6])("move the model and its doubt, if %i are ten noise widths off", async (count) => {
    const { rmse, coverage, expected } = await scoresWith(count, 40);
    expect([rmse < 9, coverage > 0.85, rmse < expected.high]).toEqual([true, true, true]);
  });

  test.each([1, 3])("change little, if %i agree", async (count) => {
    const { rmse, meanWidth } = await scoresWith(count, 0);
    expect([rmse < 5, meanWidth < 24]).toEqual([true, true]);
  });

  test("are not fitted for their noise after --from, if they agree", async () => {
    const { model: from } = await fit(plant(1, 200), { runner });
    const fresh = asTable(plant(3, 500));
    const before = (await from.evaluate(fresh)).rmse;
    for (const seed of [10, 11]) {
      const { model } = await fit(plant(seed, 3), { from, method: "fine-tune" });
      expect((await model.evaluate(fresh)).rmse).toBeLessThan(1.05 * before);
    }
  });

  test.each([2, 4])("give target-only its own doubt, from %i rows", async (count) => {
    const { rmse, coverage, expected } = await scoresWith(count, 0, { method: "target-only" });
    expect([coverage > 0.8, rmse < expected.high]).toEqual([true, true]);
  });

  test("widen the sets, if they refute the classes' chances", async () => {
    const flipped = (rows) => rows.map((row) => ({ ...row, y: row.y === "yes" ? "no" : "yes" }));
    const labelledTarget = asTable(flipped(tilted(2, 3, 0, true)));
    const { model } = await fit(tilted(1, 200, 0, true), { labelledTarget });
    expect((await model.evaluate(asTable(flipped(tilted(3, 300, 0, true))))).coverage).toBeGreaterThan(0.85);
  });

  test.each([1, 3])("do not make ordinary rows unfamiliar, after --from with %i", async (count) => {
    const { model: from } = await fit(tilted(1, 500), { runner });
    const { model } = await fit(tilted(2, count), { from, knowledge: count > 1 ? "- increasing: a" : [] });
    const { unfamiliar } = await model.predict(asTable(tilted(3, 600)));
    expect(mean(unfamiliar.map((score) => score > 0.95))).toBeLessThan(0.1);
  });
});

test("a noise that varies by row covers 90% with the model that is saved, though it can learn rare errors by heart", async () => {
  const rows = (seed, count) =>
    records(seed, count, (normal, random) => {
      const x = Array.from({ length: 30 }, normal);
      return {
        ...x,
        y: 3 * x[0] + (x[1] > 0 ? 2 : 0.2) * normal() - (random.uniform() < 0.03 ? 8 * random.uniform() : 0),
      };
    });
  const { model, report } = await fit(rows(1, 1500), { target: unlabelled(rows(2, 500)) });
  const { coverage, rmse } = await model.evaluate(asTable(rows(3, 3000)));
  expect(report.settings.noise).toBe("by-row");
  expect(Math.abs(coverage - 0.9)).toBeLessThan(0.04);
  expect([report.expected.low < rmse, rmse < report.expected.high]).toEqual([true, true]);
});

test.each([false, true])("labels that the columns say nothing of are called so (classes: %s)", async (isClasses) => {
  const [rows, others] = [tilted(1, 300, 0, isClasses), tilted(2, 300, 0, isClasses)];
  const tables = { source: asTable(rows.map((row, at) => ({ ...row, y: others[at].y }))), target: unlabelled(others) };
  const fitted = await fitTable(tables.source, { label: "y", target: tables.target });
  const { headline, figures } = (await reportOnFit(fitted, tables)).verdict;
  expect([codes(fitted.report), headline]).toEqual([["NOTHING_LEARNED"], expect.stringMatching(/learned nothing/)]);
  expect(figures.map(({ name }) => name)).toContainEqual(expect.stringMatching(/constant/));
  // The labels' spread is √5.09, and the classes are equally likely.
  const constant = isClasses ? Math.LN2 : 2.26;
  expect(Math.abs(fitted.report.baseline.constant / constant - 1)).toBeLessThan(0.15);
  expect((await fitted.model.evaluate(asTable(tilted(3, 4000, 0, isClasses)))).baseline).toBeCloseTo(constant, 1);
});

test.each([
  ["an outlier", [...tilted(1, 200), { a: 40, b: -30, y: 110 }]],
  ["copies", Array.from({ length: 12 }, () => tilted(1, 25)).flat()],
  ["one of few rows", tilted(1, 3)],
])("the model file holds no training row, not even %s", async (_, rows) => {
  const { model } = await fit(rows, { posterior: "map" });
  const { x } = partsOf(model).encoder.encode(asTable(rows));
  const { tensors } = decodeSafetensors(await model.toBytes());
  const centres = { rows: tensors["distance/centres"].shape[0], cols: 2, data: tensors["distance/centres"].data };
  for (let centre = 0; centre < centres.rows; centre++) {
    const [a, b] = rowOf(centres, centre);
    expect(Math.min(...rows.map((_, row) => Math.hypot(a - x.data[2 * row], b - x.data[2 * row + 1])))).toBeGreaterThan(
      1e-4,
    );
  }
});

test("an unknown option is refused by name", async () => {
  const table = asTable(tilted(1, 5));
  await expect(fitTable(table, { label: "y", labelled_target: table })).rejects.toThrow(
    /"labelled_target".*"labelledTarget"/,
  );
  expect(() => diagnose({ source: table, target: table }, { levels: 0.1 })).toThrow(/no option "levels"/);
  const { model } = await fitTable(table, { label: "y" });
  await expect(model.predict(table, { coverge: 0.5 })).rejects.toThrow(/no option "coverge".*coverage/);
});

test("a target that is a part of the source gets sets as small as without it", async () => {
  const animals = (seed, count) =>
    records(seed, count, (normal, random) => {
      const kind = random.integer(8);
      return { weight: kind + 0.3 * normal(), foot: (kind % 2) + 0.3 * normal(), y: `kind ${kind}` };
    });
  const light = (seed) => animals(seed, 1600).filter(({ weight }) => weight < 1.5);
  const { model, report } = await fitTable(asTable(animals(1, 800)), { label: "y", target: unlabelled(light(2)) });
  const { meanSetSize, coverage, accuracy } = await model.evaluate(asTable(light(3)));
  expect([meanSetSize < 1.3, coverage > 0.87]).toEqual([true, true]);
  expect(Math.abs(report.expected.value - accuracy)).toBeLessThan(0.05);
});

test("the constant that a model is compared with knows the other target labels too", async () => {
  const labelledTarget = asTable(plant(2, 6, 1000));
  const { report } = await fitTable(asTable(plant(1, 19)), { label: "y", labelledTarget });
  // The labels' standard deviation is 20, and the source's mean is 1,000 away.
  expect(report.baseline.constant).toBeLessThan(40);
});
