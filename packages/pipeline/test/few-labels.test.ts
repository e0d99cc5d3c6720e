import { beforeAll, describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { reportOnFit } from "../src/report/index.js";
import { readings, tilted, unlabelled } from "./shifts.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, codes, mean } from "./tables.js";

const fit = (rows, options) => fitTable(asTable(rows), { label: "y", ...options });
const atSites = (rows, count) => rows.map((row, at) => ({ ...row, site: `s${at % count}` }));

describe("going on from a model whose noise is 0.3", () => {
  let from;
  beforeAll(async () => ({ model: from } = await fit(tilted(1, 150))));

  test.each(["distill", "auto"])("%s keeps that noise on a few rows", async (method) => {
    const { model } = await fit(tilted(2, 8), { from, method });
    expect(mean((await model.predict(asTable(tilted(3, 50)))).aleatoric)).toBeCloseTo(0.3, 1);
  });

  test("the report gives the layers of the student, and of what goes on from it", async () => {
    const student = await fit(tilted(2, 5), { from, method: "distill" });
    const tuned = await fit(tilted(3, 5), { from: student.model });
    expect([student, tuned].map(({ report }) => report.settings.hidden)).toEqual([[16], [16]]);
  });

  test("gaps in the target raise the expected error, however large it is", async () => {
    const expected = async (count) => {
      const target = unlabelled(tilted(3, count).map((row, at) => (at % 2 ? row : { ...row, a: null })));
      return (await fit(tilted(2, 5), { from, target })).report.expected.value;
    };
    expect((await expected(2100)) / (await expected(1900))).toBeCloseTo(1, 1);
  });

  test("three rows of a changed rule widen the intervals", async () => {
    const { model, report } = await fit(tilted(2, 3, 1), { from });
    const { coverage, rmse } = await model.evaluate(asTable(tilted(3, 400, 1)));
    expect(coverage).toBeGreaterThan(0.85);
    expect(report.expected.high).toBeGreaterThan(rmse);
  });

  test("eight rows do not make ordinary rows unfamiliar", async () => {
    const { model } = await fit(tilted(2, 8, 1), { from });
    const { unfamiliar } = await model.predict(asTable(tilted(3, 400)));
    expect(mean(unfamiliar.map((score) => score > 0.95))).toBeLessThan(0.3);
  });
});

test("the new rows' domains do not pick among an old model's adapters", async () => {
  const labelledTarget = asTable(tilted(2, 5));
  const brief = (rows, options) => fitBriefly(asTable(rows), { label: "y", ...options }, { steps: 200 });
  const { model: from } = await brief(atSites(tilted(1, 19), 3), {
    method: "adapters",
    domain: "site",
    labelledTarget,
  });
  const [rows, fresh] = [atSites(tilted(3, 5, 2), 5), asTable(tilted(4, 20, 2))];
  const predict = async (domain) => (await (await brief(rows, { from, domain })).model.predict(fresh)).prediction;
  expect(await predict("site")).toEqual(await predict(undefined));
});

test("labelled rows of one class are warned of, and do not replace the source", async () => {
  const labelledTarget = asTable(tilted(2, 16, 0, true).filter(({ y }) => y === "yes"));
  const { model, report } = await fit(tilted(1, 19, 0, true), { labelledTarget });
  expect(codes(report)).toEqual(["ABSENT_CLASS", "FEW_ROWS"]);
  expect(report.candidates.filter(({ chosen }) => chosen).map(({ name }) => name)).toEqual([report.method]);
  expect((await model.evaluate(asTable(tilted(3, 400, 0, true)))).accuracy).toBeGreaterThan(0.7);
  await expect(fit(tilted(1, 19, 0, true), { labelledTarget, method: "target-only" })).rejects.toThrow(/one label/);
});

describe("with an offset of 3 in the target", () => {
  const [source, few] = [readings(1, 60), readings(3, 5, 3)];
  let fitted;
  beforeAll(async () => {
    const given = { target: unlabelled(readings(2, 60, 3)), labelledTarget: asTable(few) };
    fitted = await fit(source, { ...given, posterior: "map" });
  });

  test("auto says that it is removed, before the labels update the model", () => {
    expect(fitted.report.method).toBe("update");
    expect(fitted.report.reasons[0]).toMatch(/constant offset in "a"/);
  });

  test("a source beside the labelled target is read without it", async () => {
    const { model, report } = await fit(source, {
      from: fitted.model,
      labelledTarget: asTable(few),
      method: "distill",
    });
    expect(codes(report)).not.toContain("OFFSET_MISSING");
    expect((await model.evaluate(asTable(readings(4, 200, 3)))).rmse).toBeLessThan(2.5);
  });

  test("rows that lack it are warned of", async () => {
    expect(codes((await fit(readings(5, 5), { from: fitted.model })).report)).toContain("OFFSET_MISSING");
  });

  test("the report draws new rows as predict reads them", async () => {
    const next = await fit(few, { from: fitted.model, knowledge: [{ bounds: { min: -1000 } }] });
    const { points } = (await reportOnFit(next, { source: asTable(few) })).rules.checked[0].response;
    expect(points.at(-1).y).toBeCloseTo(Math.max(...(await next.model.predict(asTable(few))).prediction), 3);
  });
});

test("latent-domain fits two domains, though each trial then keeps only one", async () => {
  const { model, report } = await fit(atSites(tilted(1, 40), 2), { method: "latent-domain", domain: "site" });
  expect(report.domains.map(({ name }) => name)).toEqual(["s0", "s1"]);
  expect((await model.evaluate(asTable(tilted(2, 200)))).rmse).toBeLessThan(1);
});
