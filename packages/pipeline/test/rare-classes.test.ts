import { beforeAll, expect, test } from "vitest";
import { loadModel } from "../src/index.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

const chanceOf = (rate) => 1 / (1 + Math.exp(3.2 - rate));
const loans = (seed, count) =>
  records(seed, count, (normal, random) => {
    const [rate, age, branch] = [normal(), normal(), ["north", "south"][random.integer(2)]];
    return { rate, age, branch, y: random.uniform() < chanceOf(rate) ? "bad" : "good" };
  });
const fresh = loans(2, 8000);

let model;
beforeAll(async () => {
  model = await loadModel(await (await fitBriefly(asTable(loans(1, 6000)), { label: "y" })).model.toBytes());
});

test.each([0.9, 0.7])("sets cover the rare class at %s, and still do when it becomes common", async (coverage) => {
  const { classes, warnings } = await model.evaluate(fresh, { coverage });
  expect(classes[0].coverage).toBeGreaterThan(coverage - 0.04);
  expect(classes[0].coverage).toBeLessThan(coverage + 0.12);
  expect(warnings).toEqual([]);
  const balanced = fresh.filter(({ y }, row) => y === "bad" || row % 15 === 0);
  expect((await model.evaluate(balanced, { coverage })).coverage).toBeGreaterThan(coverage);
});

test("marginal sets are smaller, miss the rare class, and evaluate says so", async () => {
  const [usual, marginal] = [await model.evaluate(fresh), await model.evaluate(fresh, { sets: "marginal" })];
  expect(marginal.meanSetSize).toBeLessThan(usual.meanSetSize - 0.3);
  expect(marginal.classes[0].coverage).toBeLessThan(0.2);
  expect(marginal.warnings).toEqual([
    { code: "LOW_CLASS_COVERAGE", message: expect.stringMatching(/rows of "bad".*--sets marginal/) },
  ]);
});

test("decisions cost less than always deciding alike, and nearly as little as under the true chances", async () => {
  const cost = { bad: { approve: 20, review: 2 }, good: { review: 1 } };
  const scores = await model.evaluate(fresh, { cost });
  const ideal = mean(
    fresh.map(({ rate, y }) => cost[y][20 * chanceOf(rate) > 1 + chanceOf(rate) ? "review" : "approve"] ?? 0),
  );
  expect(scores.cost.mean).toBeLessThan(0.85 * scores.cost.constant);
  expect(scores.cost.mean).toBeLessThan(1.05 * ideal);
  expect([-2, 2].map((rate) => model.predictOne({ ...fresh[0], rate }, { cost }).decision)).toEqual([
    "approve",
    "review",
  ]);
});

test("a group's scores are those of its rows alone", async () => {
  const rows = fresh.slice(0, 1000).map((row, at) => ({ ...row, desk: at % 4 === 0 ? null : "front" }));
  const { groups } = await model.evaluate(rows, { by: "desk" });
  const { rules, warnings, ...blank } = await model.evaluate(rows.filter(({ desk }) => desk === null));
  expect(groups).toEqual([expect.objectContaining({ group: "front", rows: 750 }), { group: null, ...blank }]);
});

test("unfamiliar is about the row, and not about how risky it is", async () => {
  const score = (changes) => model.predictOne({ rate: 0, age: 0, branch: "north", ...changes }).unfamiliar;
  const { unfamiliar, probabilities } = await model.predict(fresh);
  const byRisk = [...fresh.keys()].sort(
    (first, second) => probabilities.data[2 * second] - probabilities.data[2 * first],
  );
  const flagged = (rows) => mean(rows.map((row) => unfamiliar[row] > 0.95));
  // The safest rows lie as far out as the riskiest.
  expect(Math.abs(flagged(byRisk.slice(0, 400)) - flagged(byRisk.slice(-400)))).toBeLessThan(0.15);
  expect(flagged(byRisk)).toBeCloseTo(0.05, 1.4);
  expect([{ age: 8 }, { branch: "west" }, { age: null }].map(score)).toEqual([1, 1, 1]);
});

test("classes too rare to calibrate are pooled and named, and are covered", async () => {
  const kinds = (seed, count) =>
    records(seed, count, (normal, random) => {
      const rare = Math.floor(random.uniform() / 0.02);
      return {
        a: normal() + (rare < 3 ? rare - 1 : 0),
        b: normal() + (rare < 3 ? 1.5 : 0),
        y: ["p", "q", "r"][rare] ?? "usual",
      };
    });
  const { model: own, report } = await fitBriefly(asTable(kinds(1, 1300)), { label: "y" });
  expect(codes(report)).toContain("RARE_CLASSES");
  expect(report.warnings.find(({ code }) => code === "RARE_CLASSES").message).toMatch(
    /"p", "q".*"r"\. They are calibrated together/,
  );
  for (const { coverage } of (await own.evaluate(kinds(2, 10_000))).classes) expect(coverage).toBeGreaterThan(0.82);
});
