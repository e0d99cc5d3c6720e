import { inspectModel, loadModel, verify } from "@shiftwise/model";
import { describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { chooseShares } from "../src/selection/shares.js";
import { unlabelled } from "./shifts.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, codes, records } from "./tables.js";

const trees = (rows, options = {}) =>
  fitTable(asTable(rows), { label: "y", learner: "trees", effort: "quick", ...options });
const scoreOf = ({ model }, rows) => model.evaluate(asTable(rows));

/** Steps that interact, which a smooth model blurs. */
const stepped = (seed, count) =>
  records(seed, count, (normal, random) => {
    const [a, b, kind] = [random.integer(8), random.integer(8), "pqrs"[random.integer(4)]];
    return { a, b, kind, y: 2 * ((a + (kind === "p" ? b : 0)) % 2) + a / 4 + 0.3 * normal() };
  });

describe("the blend", () => {
  test("leans on trees where columns interact, and beats the network alone", async () => {
    const [blend, network] = await Promise.all(
      ["auto", "network"].map((learner) => fitBriefly(asTable(stepped(1, 1200)), { label: "y", learner })),
    );
    const [own, alone] = await Promise.all([blend, network].map((each) => scoreOf(each, stepped(2, 1000))));
    expect(blend.report.settings.trees).toBeGreaterThan(0.8);
    expect(own.rmse).toBeLessThan(Math.min(0.42, 0.6 * alone.rmse));
    expect(own.coverage).toBeCloseTo(0.91, 1);
    const saved = await loadModel(await blend.model.toBytes());
    expect(inspectModel(saved).blend).toContainEqual({ kind: "trees", share: blend.report.settings.trees });
    expect(saved.predictOne(stepped(2, 1)[0])).toEqual(blend.model.predictOne(stepped(2, 1)[0]));

    // An update must not cost it what the trees know.
    const next = await fitBriefly(asTable(stepped(3, 40)), { label: "y", from: saved });
    expect((await scoreOf(next, stepped(2, 1000))).rmse).toBeLessThan(1.1 * own.rmse);
    expect(next.report.settings.trees).toBeGreaterThan(0.7);
  });

  test("teaches a student all that its members know", async () => {
    const step = (seed, count) =>
      records(seed, count, (normal) => [Math.round(4 * normal()) + 0.5, 0.1 * normal()]).map(([a, noise]) => ({
        a,
        y: 3 * Number(a > 0) + noise,
      }));
    const { model: from, report } = await fitBriefly(asTable(step(1, 400)), { label: "y", family: "normal" });
    const few = asTable(step(2, 20).filter(({ a }) => a < 0));
    const { model } = await fitBriefly(few, { label: "y", from, method: "distill", target: unlabelled(step(3, 200)) });
    expect(report.settings.trees).toBeGreaterThan(0.7);
    expect(model.predictOne({ a: 4.5 }).prediction).toBeCloseTo(3, 0.3);
  });

  test("has equal shares without evidence, and the best ones with plenty", () => {
    const sharesBy = (rows) => chooseShares(3, ([first, second]) => -rows * ((first - 0.8) ** 2 + (second - 0.2) ** 2));
    expect(sharesBy(0)).toEqual([0.35, 0.35, 0.3]);
    expect(sharesBy(1e4)).toEqual([0.8, 0.2, 0]);
    expect(sharesBy(3)[0]).toSatisfy((share) => share > 0.4 && share < 0.75);
  });

  test("finds the one column that matters among more columns than rows", async () => {
    const wide = (seed, count) =>
      records(seed, count, (normal) => {
        const cells = Array.from({ length: 200 }, normal);
        return { ...cells, y: 2 * cells[0] + normal() };
      });
    const fitted = await fitBriefly(
      asTable(wide(1, 150)),
      { label: "y", family: "normal", learner: "network" },
      { steps: 1500, trialSteps: 300 },
    );
    // Without a scale for each column it is about 2.
    expect((await scoreOf(fitted, wide(2, 300))).rmse).toBeLessThan(1.3);
  });
});

describe("trees alone", () => {
  const straight = (seed, count, centre = 0) =>
    records(seed, count, (normal, random) => {
      const [a, b] = [centre + 2 * random.uniform(), normal()];
      return { a, b, y: 5 * a + b + 0.2 * normal() };
    });

  test("follow a trend past their rows, with more doubt there", async () => {
    const { model, report } = await trees(straight(1, 500));
    const [inside, below, above] = [1, -1, 3].map((a) => model.predictOne({ a, b: 0 }));
    // Flat trees would give 0 and 10.
    expect([below.prediction < -3, above.prediction > 13]).toEqual([true, true]);
    expect(above.epistemic).toBeGreaterThan(inside.epistemic);
    expect([report.posterior, inspectModel(model).posterior, report.settings.trees]).toEqual(["bagging", "bagging", 1]);
  });

  test("do not carry on a rise that has levelled off", async () => {
    const { model } = await trees(straight(1, 500).map((row) => ({ ...row, y: row.y - 5 * Math.max(0, row.a - 1.5) })));
    expect(model.predictOne({ a: 3, b: 0 }).prediction).toBeLessThan(8.3);
  });

  test("learn a noise that varies by row", async () => {
    const rows = records(1, 2000, (normal, random) => {
      const a = random.uniform();
      return { a, y: a + (a > 0.5 ? 1 : 0.2) * normal() };
    });
    const { model } = await trees(rows, { family: "normal" });
    const [calm, noisy] = [0.25, 0.75].map((a) => model.predictOne({ a }).aleatoric);
    expect(noisy / calm).toBeGreaterThan(2.5);
  });

  test.each(["count", "gamma", "lognormal", "hurdle", "student"])(
    "give the mean for each unit of exposure under %s",
    async (family) => {
      const rows = records(1, 800, (_, random) => {
        const [kind, years] = [random.integer(2), 1 + random.integer(4)];
        const y = Math.ceil((kind ? 30 : 10) * years * (0.5 + random.uniform()));
        return { kind, years, y: family === "hurdle" ? 2 * y * random.integer(2) : y };
      });
      const { model } = await trees(rows, { family, exposure: "years" });
      const ratios = [0, 1].map((kind) => model.predictOne({ kind, years: 3 }).prediction / (kind ? 90 : 30));
      expect(ratios).toEqual([expect.closeTo(1, 0.5), expect.closeTo(1, 0.5)]);
    },
  );

  test("count rows by their weights", async () => {
    const rows = records(1, 400, (normal, random) => ({ a: normal(), y: random.integer(2) ? "yes" : "no" }));
    const { model } = await trees(
      rows.map((row) => ({ ...row, w: row.y === "yes" ? 4 : 1 })),
      { weight: "w" },
    );
    expect(model.predictOne({ a: 0 }).p_yes).toBeCloseTo(0.8, 0.8);
  });

  test.each([
    ["amounts", (score) => score, {}],
    ["counts", (score) => Math.round(Math.exp(score / 3)), {}],
    ["two classes", (score) => (score > 0 ? "up" : "down"), { class: "down" }],
    ["three classes", (score) => (score > 1 ? "up" : score > -1 ? "level" : "down"), { class: "up" }],
  ])("keep rules that the labels break, with blanks and ordered categories, for %s", async (_, labelOf, about) => {
    const sizes = ["low", "medium", "top"];
    const rows = records(1, 400, (normal, random) => {
      const [a, b, size] = [normal(), normal(), random.integer(4)];
      return {
        a: random.integer(10) ? a : null,
        b,
        size: sizes[size] ?? "odd",
        y: labelOf(2 * Math.sin(2 * a) + b + (size % 2) + 0.3 * normal()),
      };
    });
    const kind = about.class === "down" ? "decreasing" : "increasing";
    const knowledge = [
      { [kind]: "a", ...about },
      { [kind]: "size", order: sizes, ...about },
    ];
    const { model, report } = await trees(rows, { knowledge, task: about.class ? "classification" : "regression" });
    expect(report.rules.map(({ status }) => status)).toEqual(["proved", "proved"]);
    const sign = about.class === "down" ? -1 : 1;
    const at = (row) => sign * model.predictOne(row)[about.class ? `p_${about.class}` : "prediction"];
    for (const b of [-2, 0, 1]) {
      const sweeps = [
        [-50, -3, -2, -1, -0.5, 0, 0.5, 1, 2, 3, 50].map((a) => at({ a, b, size: "odd" })),
        sizes.map((size) => at({ a: 0, b, size })),
      ];
      for (const sweep of sweeps)
        sweep.slice(1).forEach((value, step) => expect(value).toBeGreaterThanOrEqual(sweep[step] - 1e-9));
    }
    expect(at({ a: 0.7, b: 0, size: "medium" })).toBeGreaterThan(at({ a: -0.7, b: 0, size: "medium" }));
    if (!about.class) expect(verify(model).passed).toBe(true);
  });

  test("do not give a later target the level of the last few days", async () => {
    const days = (from, count) =>
      records(from, count, (normal) => ({ a: normal() })).map(({ a }, at) => {
        const day = from + at;
        return {
          date: new Date(Date.UTC(2020, 0, day)).toISOString().slice(0, 10),
          a,
          y: a + (day > 285 && day <= 300 ? 5 : 0),
        };
      });
    const fitted = await trees(days(1, 300), { target: unlabelled(days(301, 100)), family: "normal" });
    expect((await scoreOf(fitted, days(301, 100))).rmse).toBeLessThan(1);
  });

  test("learn from a few target labels", async () => {
    const moved = (seed, count) => straight(seed, count).map((row) => ({ ...row, y: -row.y }));
    const fitted = await trees(straight(1, 200), { labelledTarget: asTable(moved(2, 60)) });
    expect(fitted.report.candidates.map(({ name }) => name)).toEqual([
      "source-only",
      "correction",
      "pooled",
      "target-only",
      "update",
    ]);
    expect((await scoreOf(fitted, moved(3, 300))).rmse).toBeLessThan(1.5);
    await expect(
      fitTable(asTable(moved(2, 60)), { label: "y", from: fitted.model, method: "fine-tune" }),
    ).rejects.toThrow('has no network, which the method "fine-tune" needs');
  });

  test.each([
    [{ method: "dann", target: unlabelled(straight(2, 30)) }, 'has no network, which the method "dann" needs'],
    [{ posterior: "laplace" }, 'which the posterior "laplace" needs'],
    [{ knowledge: "- concave: a" }, 'cannot keep the rule "concave: a"'],
    [{ knowledge: [{ increasing: "a", accept: 0.1 }] }, "cannot keep the rule"],
    [{ effort: "most" }, "Choose from quick, normal, best"],
  ])("refuse %j", async (options, message) => {
    await expect(trees(straight(1, 30), options)).rejects.toThrow(message);
  });

  test("a line alone is straight, and has doubt of its own", async () => {
    const { model, report } = await fitBriefly(asTable(straight(1, 200)), { label: "y", learner: "linear" });
    const [low, middle, high] = [0, 1, 2].map((a) => model.predictOne({ a, b: 0 }));
    expect([low.prediction + high.prediction, high.prediction]).toEqual([
      expect.closeTo(2 * middle.prediction, 3),
      expect.closeTo(10, 0.5),
    ]);
    expect([report.settings.linear, high.epistemic > middle.epistemic]).toEqual([1, true]);
  });
});

describe("a column of many levels, or of text", () => {
  const effects = records(0, 500, (normal) => normal());
  const coded = (seed, count, size, first = 0) =>
    records(seed, count, (normal, random) => {
      const level = random.integer(500);
      return { shop: `s${first + level}`, a: normal(), y: size * effects[level] + 0.5 * normal() };
    });

  test("is used, with honest scores, and a new level gets wider intervals", async () => {
    const fitted = await trees(coded(1, 3000, 1), { family: "normal" });
    const [known, unseen] = await Promise.all([0, 500].map((first) => scoreOf(fitted, coded(2, 1000, 1, first))));
    // The commonest hundred levels alone leave about 1.
    expect(known.rmse).toBeLessThan(0.7);
    expect(known.rmse / fitted.report.baseline.model).toBeCloseTo(1, 0.6);
    expect([known.coverage, unseen.coverage]).toSatisfy((all) => all.every((each) => each > 0.85));
    expect(codes(fitted.report)).not.toContain("CATEGORIES_POOLED");
  });

  test("a new level's intervals cover even where the known ones have indicators and share its words", async () => {
    const few = (seed, first) =>
      coded(seed, 2500, 0).map((row, at) => ({
        ...row,
        shop: `${at % 2 ? "north" : "south"} s${first + (at % 130)}`,
        y: row.y + 2 * effects[first + (at % 130)],
      }));
    const fitted = await trees(few(1, 0), { family: "normal" });
    expect((await scoreOf(fitted, few(2, 130))).coverage).toBeGreaterThan(0.84);
  });

  test("promises nothing where the target's levels are all new", async () => {
    const fitted = await trees(coded(1, 3000, 1), { family: "normal", target: unlabelled(coded(2, 500, 1, 500)) });
    expect(fitted.report.baseline.model).toBeGreaterThan(0.95 * fitted.report.baseline.constant);
  });

  test("words predict each of many classes, even as the only column", async () => {
    const words = (random) =>
      Array.from({ length: 2 }, () => "bcdfghjklm"[random.integer(10)] + "aeiou"[random.integer(5)]);
    const titled = (seed, count) =>
      records(seed, count, (_, random) => {
        const y = random.integer(8);
        return {
          title: [
            random.integer(5) ? "nurse chef pilot clerk judge miner baker actor".split(" ")[y] : "staff",
            ...words(random),
          ].join(" "),
          y: "stuvwxyz"[y],
        };
      });
    const fitted = await trees(titled(1, 500), { target: unlabelled(titled(3, 100)) });
    const model = await loadModel(await fitted.model.toBytes());
    expect((await model.evaluate(asTable(titled(2, 500)))).accuracy).toBeGreaterThan(0.77);
    expect(codes(fitted.report)).not.toContain("COPIED_ROWS");
  });
});
