import { beforeAll, describe, expect, test } from "vitest";
import { fitTable, inspectModel, loadModel, predictInChunks, verify } from "../src/index.js";
import { unlabelled } from "./shifts.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

const fit = (rows, options) => fitBriefly(asTable(rows), { label: "y", ...options });
const update = (from, rows, options) => fitTable(asTable(rows), { label: "y", from, ...options });
const scoreOf = (model, rows, options) => model.evaluate(asTable(rows), options);
const statuses = (model) => verify(model).rules.map(({ status }) => status);

/** Twelve columns, three of which matter. The noise is 0.5. */
const wide = (seed, count, change = () => 0) =>
  records(seed, count, (normal) => {
    const row = Object.fromEntries([..."abcdefghijkl"].map((name) => [name, normal()]));
    return { ...row, y: 2 * row.a - row.b + row.c + change(row) + 0.5 * normal() };
  });

describe("an amount", () => {
  let from;
  beforeAll(
    async () => ({ model: from } = await fit(wide(1, 600), { knowledge: "- increasing: a", family: "normal" })),
  );

  test.each([1, 5, 30])("is not harmed by %i labels that agree with it", async (count) => {
    const { model, report } = await update(from, wide(2, count));
    const [before, after] = await Promise.all([from, model].map((each) => scoreOf(each, wide(3, 500))));
    expect([report.method, after.rmse < 1.03 * before.rmse]).toEqual(["update", true]);
  });

  test.each([
    ["level", 8, () => 3, /mean prediction rose/],
    ["one effect", 18, ({ h }) => -1.5 * h, /a higher "h" now adds less/],
    ["scale", 18, ({ a, b, c }) => -(2 * a - b + c) / 2, /hold at [456]\d% of their size/],
    ["shape", 150, ({ d }) => 2 * Math.abs(d) - 1.6, /the effect of "d" changed/],
  ])("follows a change in %s from %i labels, and says so", async (_, count, change, words) => {
    const { model, report } = await update(from, wide(2, count, change), { target: unlabelled(wide(4, 200)) });
    const { rmse, coverage } = await scoreOf(model, wide(3, 500, change));
    expect((await scoreOf(from, wide(3, 500, change))).rmse).toBeGreaterThan(1.2);
    expect([rmse < 0.8, coverage > 0.8, rmse < report.expected.high]).toEqual([true, true, true]);
    expect(report.reasons.join(" ")).toMatch(words);
  });

  test("is not moved by one mistyped label among twenty, which is named and widens nothing", async () => {
    const rows = wide(2, 20).map((row, at) => (at === 0 ? { ...row, y: 100 } : row));
    const [left, kept] = [await update(from, rows), await update(from, rows, { keepExtremeLabels: true })];
    const [without, withIt] = await Promise.all([left, kept].map(({ model }) => scoreOf(model, wide(3, 500))));
    expect([without.rmse < 0.6, withIt.rmse < 0.7, without.meanWidth < 2.5, withIt.meanWidth > 10]).toEqual([
      true,
      true,
      true,
      true,
    ]);
    expect(left.report.warnings.findLast(({ code }) => code === "EXTREME_VALUE").message).toContain('record 1 ("100")');
    expect(left.report.rows).toBe(20);
  });

  test("keeps its rule proved against labels that oppose it, update after update, and in its file", async () => {
    let model = from;
    for (const seed of [2, 3, 4])
      ({ model } = await update(
        model,
        wide(seed, 15, ({ a }) => -4 * a),
      ));
    const saved = await loadModel(await model.toBytes());
    expect(statuses(saved)).toEqual(["proved"]);
    expect(inspectModel(saved).blend.filter(({ kind }) => kind === "correction")).toHaveLength(1);
    expect(saved.predictOne(wide(5, 1)[0])).toEqual(model.predictOne(wide(5, 1)[0]));
  });

  test("learns from more rows than one batch holds", async () => {
    const change = ({ d, e }) => 1 + d - Math.abs(e);
    const { model, report } = await fitBriefly(asTable(wide(2, 500, change)), { label: "y", from, learner: "trees" });
    expect(report.candidates.find(({ name }) => name === "correction").loss).toBeCloseTo(0.58, 0.8);
    expect((await scoreOf(model, wide(3, 500, change))).rmse).toBeLessThan(0.62);
  });

  test("learns a new soft rule by training, since a correction cannot", async () => {
    const knowledge = [{ increasing: "b", accept: 0.1 }];
    const { report } = await fitBriefly(asTable(wide(2, 10)), { label: "y", from, knowledge });
    expect(report.candidates.map(({ name }) => name)).toEqual(["source-only", "fine-tune", "update"]);
  });

  test("teaches a student its correction too", async () => {
    const { model: moved } = await update(
      from,
      wide(2, 10, () => 3),
    );
    const options = { label: "y", from: moved, method: "distill", target: unlabelled(wide(4, 200)) };
    const { model } = await fitBriefly(asTable(wide(5, 4, () => 3)), options, { steps: 1000, trialSteps: 50 });
    expect(
      (
        await scoreOf(
          model,
          wide(3, 300, () => 3),
        )
      ).rmse,
    ).toBeLessThan(1.2);
  });
});

test("a rate under a link is multiplied, by each unit of exposure, and keeps its rule", async () => {
  const costs = (seed, count, factor) =>
    records(seed, count, (normal, random) => {
      const [a, years] = [normal(), 0.5 + 3 * random.uniform()];
      return { a, b: normal(), years, y: factor * years * Math.exp(0.6 * a + 0.3 * normal()) };
    });
  const options = { family: "gamma", exposure: "years", knowledge: "- increasing: a" };
  const { model: from } = await fit(costs(1, 400, 1), options);
  const { model, report } = await update(from, costs(2, 15, 0.001));
  const fresh = costs(3, 500, 0.001);
  expect(codes(report)).toContain("OTHER_UNIT");
  expect(mean((await model.predict(fresh)).prediction) / mean(fresh.map(({ y }) => y))).toBeCloseTo(1, 0.5);
  expect(statuses(model)).toEqual(["proved"]);
});

test.each(["count", "hurdle"])("under the family %s, a run of zeros does not wipe out a rare event", async (family) => {
  const claims = (seed, count) =>
    records(seed, count, (normal, random) => ({ a: normal(), y: Number(random.uniform() < 0.1) }));
  const options = { family, task: "regression", learner: "linear" };
  const zeros = asTable(claims(2, 20).map(({ a }) => ({ a, y: 0 })));
  const { model } = await fit(claims(1, 600), { ...options, labelledTarget: zeros });
  expect(mean((await model.predict(claims(3, 100))).prediction)).toSatisfy((rate) => rate > 0.04 && rate < 0.12);
});

test.each([2, 3])("the shares of %i classes move, and sets stay sharp", async (classes) => {
  const rows = (seed, count, lead) =>
    records(seed, count, (normal, random) => {
      const [a, b] = [normal(), normal()];
      const scores = [lead, 1.5 * a, 1.5 * b]
        .slice(0, classes)
        .map((score) => score - Math.log(-Math.log(random.uniform())));
      return { a, b, y: `class ${scores.indexOf(Math.max(...scores))}` };
    });
  const { model: from } = await fit(rows(1, 500, 0), { knowledge: [{ increasing: "a", class: "class 1" }] });
  const { model, report } = await update(from, rows(2, 45, 2.5), { target: unlabelled(rows(4, 300, 0)) });
  const [before, after] = await Promise.all([from, model].map((each) => scoreOf(each, rows(3, 600, 2.5))));
  expect(after.logLoss).toBeLessThan(0.8 * before.logLoss);
  expect([after.coverage > 0.87, statuses(model)]).toEqual([true, ["proved"]]);
  expect(report.reasons.join(" ")).toMatch(classes === 2 ? /share of "class 1" fell/ : /share of "class 0" rose/);
});

test("with the source at hand, models that are trained anew share the say where they help", async () => {
  const knowledge = [{ increasing: "a" }];
  const moved = (seed, count) =>
    wide(seed, count).map(({ a, b, c }) => ({ a, b, y: Math.max(0, a) * 3 * (b > 0) + 0.1 * c }));
  const { model, report } = await fit(
    wide(1, 200).map(({ a, b, y }) => ({ a, b, y })),
    { labelledTarget: asTable(moved(2, 90)), knowledge, family: "normal" },
  );
  const losses = Object.fromEntries(report.candidates.map(({ name, loss }) => [name, loss]));
  expect(Object.keys(losses)).toEqual(
    expect.arrayContaining(["correction", "fine-tune", "pooled", "augment", "target-only"]),
  );
  expect(losses.update).toBeLessThan(0.8 * losses.correction);
  expect([(await scoreOf(model, moved(3, 400))).rmse < 0.8 * losses.correction, statuses(model)]).toEqual([
    true,
    ["proved"],
  ]);
});

describe("domains that training saw", () => {
  const levels = records(0, 12, (normal) => 2 * normal());
  /** Each site has its own level and its own slope along `b`. The last has only `few` rows. */
  const sites = (seed, size, few = size) =>
    levels.flatMap((level, site) =>
      records(100 * seed + site, site === 11 ? few : size, (normal) => {
        const [a, b] = [normal(), normal()];
        return { site: `Site ${site}`, a, b, y: level + a + (site % 2 ? b : -b) + 0.5 * normal() };
      }),
    );
  let fitted;
  beforeAll(
    async () =>
      (fitted = await fit(sites(1, 50, 1), { domain: "site", family: "normal", knowledge: "- increasing: a" })),
  );

  test("get their own level and slopes, and narrower intervals", async () => {
    const saved = await loadModel(await fitted.model.toBytes());
    const fresh = sites(2, 40, 0);
    const [named, unnamed] = await Promise.all(
      [{ domain: "site" }, {}].map((options) => scoreOf(saved, fresh, options)),
    );
    expect([named.rmse < 0.8, unnamed.rmse > 1.5, named.coverage > 0.87]).toEqual([true, true, true]);
    expect(named.meanWidth).toBeLessThan(0.5 * unnamed.meanWidth);
    expect(fitted.report.reasons.join(" ")).toContain('differ in their level, and in the effect of "b"');
    expect([statuses(saved), inspectModel(saved).seenDomains.length]).toEqual([["proved"], 12]);
  });

  test("are found in any letter case and any chunk, and a new one gets the usual prediction", async () => {
    const rows = ["Site 3", "SITE 3", "elsewhere", null].map((site) => ({ site, a: 0, b: 1 }));
    const { prediction } = await fitted.model.predict(rows, { domain: "site" });
    const usual = fitted.model.predictOne({ a: 0, b: 1 }).prediction;
    expect([...prediction]).toEqual([expect.closeTo(levels[3] + 1, 0), prediction[0], usual, usual]);
    const chunked = {
      chunks: async function* () {
        for (const row of rows.slice(0, 3)) yield asTable([row]);
      },
    };
    const chunks = [];
    for await (const { predictions } of predictInChunks(fitted.model, chunked, { domain: "site" }))
      chunks.push(predictions);
    expect(chunks.map((each) => [each.prediction[0], codes(each)])).toEqual(
      [0, 1, 2].map((row) => [prediction[row], []]),
    );
  });

  test("are not counted twice after an update with one of them", async () => {
    const own = (seed) => sites(seed, 30).filter(({ site }) => site === "Site 0");
    const { model } = await update(fitted.model, own(2), { domain: "site" });
    expect((await scoreOf(model, own(3), { domain: "site" })).rmse).toBeLessThan(0.9);
  });

  test("are kept by an update with rows of many of them, and follow its level", async () => {
    const later = (seed, size) => sites(seed, size, 0).map((row) => ({ ...row, y: row.y + 6 }));
    const { model } = await update(fitted.model, later(2, 1), { domain: "site" });
    expect((await scoreOf(model, later(3, 30), { domain: "site" })).rmse).toBeLessThan(1.2);
  });

  test("are missed with a warning, if no row has one", async () => {
    expect(codes(await fitted.model.predict([{ site: "Site no. 3", a: 0, b: 0 }], { domain: "site" }))).toEqual([
      "NEW_DOMAINS",
    ]);
  });

  test("are not told apart if they are alike", async () => {
    const alike = wide(1, 300).map(({ a, b, c, y }, row) => ({ a, b, c, y, site: row % 6 }));
    expect(inspectModel((await fit(alike, { domain: "site", learner: "linear" })).model).seenDomains).toEqual([]);
  });
});
