import { describe, expect, test } from "vitest";
import { diagnose, fitTable, inspectModel } from "../src/index.js";
import { clusters, readings, unlabelled } from "./shifts.js";
import { fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

const fit = (rows, target, options) => fitTable(asTable(rows), { label: "y", target: unlabelled(target), ...options });
const holds = ({ low, high }, value) => low <= value && value <= high;
const illAt = (age, random, sharpness = 12) =>
  random.uniform() < 1 / (1 + Math.exp((56 - age) / sharpness)) ? "yes" : "no";

const older = (seed, count, years) =>
  records(seed, count, (normal, random) => {
    const age = 50 + years + 10 * normal();
    return { age, bmi: 26 + 4 * normal(), y: illAt(age, random) };
  });
const worn = (seed, count, added) =>
  records(seed, count, (normal, random) => {
    const [months, hours] = [added - 14 * Math.log(random.uniform()), 10 + 3 * normal()];
    return { months, hours, y: 5 * months + 2 * hours + 5 * normal() };
  });

describe("a population that really moved keeps the source's rule", () => {
  test.each([
    ["older", older, 4, "label-shift"],
    ["worn", worn, 12, "offset"],
  ])("%s", async (_, draw, move, flag) => {
    const [source, target, fresh] = [draw(1, 1000, 0), draw(2, 600, move), asTable(draw(3, 2000, move))];
    const { model, report } = await fit(source, target);
    const scores = await model.evaluate(fresh);
    expect(scores).toEqual(await (await fit(source, target, { method: "source-only" })).model.evaluate(fresh));
    expect(scores.rmse ?? scores.logLoss).toBeLessThan(draw === worn ? 5.5 : 0.66);
    expect(scores.coverage).toBeGreaterThan(0.86);
    expect(holds(report.expected, scores.rmse ?? scores.accuracy)).toBe(true);
    expect(report.reasons.join()).toContain(`--method ${flag}`);
  });
});

describe("class shares", () => {
  const classShift = (source, target) =>
    diagnose({ source: asTable(source), target: unlabelled(target) }, { label: "y" }).classShift;
  const sharp = (seed, count) =>
    records(seed, count, (normal, random) => ((age) => ({ age, y: illAt(age, random, 4) }))(56 + 10 * normal()));

  test.each([
    ["translated", (seed) => [older(seed, 1000, 0), older(seed + 50, 1000, 4)]],
    ["cut off", (seed) => [sharp(seed, 600), sharp(seed + 50, 900).filter(({ age }) => age > 50)]],
  ])("do not explain a population that is %s, and their range holds the true share", (_, draw) => {
    for (const seed of [1, 2, 3]) {
      const [source, target] = draw(seed);
      const { explains, shares } = classShift(source, target);
      const truth = mean(target.map(({ y }) => y === "yes"));
      expect([explains, holds(shares[1], truth)]).toEqual([false, true]);
      expect(Math.abs(shares[1].target - truth)).toBeLessThan(0.15);
    }
  });

  test("explain most true changes between separate classes, and then have a narrow range", () => {
    const found = [1, 2, 3, 4, 5, 6].map((seed) =>
      classShift(clusters(seed, 600), clusters(seed + 50, 600, { share: 0.1 })),
    );
    expect(found.filter(({ explains }) => explains).length).toBeGreaterThanOrEqual(5);
    for (const { explains, shares } of found)
      expect([holds(shares[1], 0.1), shares[1].high < 0.2]).toEqual([true, explains]);
  });
});

describe("an instrument's offset of 1", () => {
  const [source, target, fresh] = [readings(7, 300), readings(8, 300, 1), asTable(readings(9, 1000, 1))];

  test("stays without labels, and the expected range allows for it", async () => {
    const { model, report } = await fit(source, target);
    const { rmse } = await model.evaluate(fresh);
    expect([inspectModel(model).offsets, rmse > 4, holds(report.expected, rmse)]).toEqual([[], true, true]);
    expect(codes(report)).toContain("AMBIGUOUS_SHIFT");
  });

  test("is removed once labelled rows confirm it, and the model shows it", async () => {
    const { model } = await fit(source, target, { labelledTarget: asTable(readings(10, 8, 1)) });
    expect(inspectModel(model).offsets).toEqual([{ column: "a", offset: expect.closeTo(1, 0.5) }]);
    expect((await model.evaluate(fresh)).rmse).toBeLessThan(2.3);
  });

  test("is not removed by a method that aligns features", async () => {
    const options = { label: "y", target: unlabelled(target), method: "coral" };
    const { model } = await fitWithoutTrials(asTable(source), options, { diagnoses: true, steps: 100 });
    expect(inspectModel(model).offsets).toEqual([]);
  });
});

test("labelled rows of a real move confirm no offset", async () => {
  const { model } = await fit(worn(1, 300, 0), worn(2, 300, 12), { labelledTarget: asTable(worn(4, 8, 12)) });
  expect(inspectModel(model).offsets).toEqual([]);
});
