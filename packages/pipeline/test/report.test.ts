import { tableFromRecords } from "@shiftwise/datasets";
import { beforeAll, describe, expect, test } from "vitest";
import { diagnose, fitTable } from "../src/index.js";
import { reportOnDiagnosis, reportOnFit, reportOnMonitoring, reportToHtml } from "../src/report/index.js";
import { shiftFigures } from "../src/report/shift.js";
import { clusters, readings, unlabelled } from "./shifts.js";
import { asTable, mean, records } from "./tables.js";

const QUICK = { label: "y", method: "source-only", posterior: "map" };
const curveOf = ({ rules }, start) => rules.checked.find(({ rule }) => rule.startsWith(start)).response;
const on = ({ points }, wanted) => points.filter(({ side }) => side === wanted);

describe("a regression under rules", () => {
  const make = (seed, count, offset) =>
    records(seed, count, (normal, random) => {
      const [a, b] = [offset + normal(), normal()];
      const [site, sex] = [random.uniform() < 0.5 ? "east" : "west", random.uniform() < 0.5 ? "F" : "M"];
      return { a, b, site, sex, y: 20 + 3 * a + b + 0.3 * normal() };
    });
  const rows = make(2, 150, 0.7);
  Object.assign(rows[41], { b: 12.5, site: "moon" });
  const tables = {
    source: asTable([...make(1, 300, 0), { a: 0, b: 0, site: "east", sex: "F" }]),
    target: asTable(rows),
  };
  const knowledge = [
    ...[{ increasing: "a" }, { irrelevant: ["site"] }, { parity: "sex" }, { bounds: { min: 0 } }],
    { when: { a: { min: 1 } }, then: { min: 15 } },
  ];
  let fitted, report;
  beforeAll(async () => {
    fitted = await fitTable(tables.source, { ...QUICK, target: tables.target, knowledge });
    report = await reportOnFit(fitted, tables);
  });

  test("the shifted column is drawn from the labelled rows", () => {
    const [{ name, source, target }] = report.shift.columns;
    expect([name, source.length]).toEqual(["a", 300]);
    expect([...target]).toEqual(rows.map(({ a }) => a));
  });

  test("a response curve has the true slope, and an irrelevant column's is flat", () => {
    for (const side of ["source", "target"]) {
      const [, low, , , , , , high] = on(curveOf(report, "increasing"), side);
      expect((high.y - low.y) / (high.x - low.x)).toBeCloseTo(3, 0);
    }
    const [first, second] = on(curveOf(report, "irrelevant"), "source");
    expect([first.x, second.x].sort()).toEqual(["east", "west"]);
    expect(Math.abs(first.y - second.y)).toBeLessThan(0.2);
  });

  test("limits and parity are drawn from what predict gives", async () => {
    const { prediction } = await fitted.model.predict(tables.target);
    const where = (holds) => prediction.filter((_, row) => holds(rows[row]));
    expect(on(curveOf(report, "bounds"), "target").at(-1).y).toBeCloseTo(Math.max(...prediction), 3);
    expect(on(curveOf(report, "when"), "target")[0].y).toBeCloseTo(Math.min(...where(({ a }) => a >= 1)), 3);
    expect(curveOf(report, "when").limits).toEqual([15]);
    const women = on(curveOf(report, "parity"), "target").find(({ x }) => x === "F");
    expect(women.y).toBeCloseTo(mean(where(({ sex }) => sex === "F")), 3);
  });

  test("a planted outlier is the least familiar row, for its cell that the model reads", () => {
    const [{ place, unusual }] = report.unfamiliar.rows;
    expect([place, unusual[0]]).toEqual(["record 42", "b is 12.5, above all of the source"]);
    expect(unusual.join()).not.toContain("moon");
  });

  test.each([
    [["POOR_OVERLAP"], /with care/],
    [["NO_OVERLAP"], /guesses/],
    [["POOR_OVERLAP", "LIKELY_LEAK"], /give the label away/],
    [[], /covers it well/],
  ])("the verdict follows the warnings %j", async (codes, headline) => {
    const warnings = codes.map((code) => ({ code, message: "" }));
    const { verdict } = await reportOnFit({ ...fitted, report: { ...fitted.report, warnings, rules: [] } }, tables);
    expect(verdict.headline).toMatch(headline);
  });

  test("the gravest warning comes first, one row is not plural, and a price has its commas", async () => {
    const warnings = ["TASK_GUESSED", "RULE_VIOLATED", "NO_OVERLAP", "POOR_FIT"].map((code) => ({ code, message: "" }));
    const baseline = { constant: 2_400_000, model: 1, judgedOn: "rows" };
    const page = await reportOnFit({ ...fitted, report: { ...fitted.report, warnings, baseline, rules: [] } }, tables);
    expect(page.warnings).toEqual(warnings.toReversed());
    expect(page.verdict.figures.map(({ value }) => value)).toContain("2,400,000");
    expect(shiftFigures({ ...fitted.report.shift, effectiveSampleSize: 1.2 }).at(-1).value).toBe("1 row");
  });

  test("the page has no holes, and other tables are refused", async () => {
    expect(reportToHtml(report)).not.toMatch(/NaN|undefined/);
    await expect(reportOnFit(fitted, { source: tables.source })).rejects.toThrow(/not the tables that were fitted/);
  });
});

test("without a target, a classifier's report has its held-out accuracy and its class's curve", async () => {
  const source = asTable(clusters(1, 300));
  const fitted = await fitTable(source, { ...QUICK, knowledge: [{ decreasing: "a", class: "no" }] });
  const report = await reportOnFit(fitted, { source });
  // The best possible is 94%.
  expect(parseInt(report.verdict.figures[0].value)).toBeGreaterThan(85);
  expect([report.shift, report.unfamiliar, report.calibration.kind]).toEqual([undefined, undefined, "top-label"]);
  const { yLabel, points } = curveOf(report, "decreasing");
  expect(yLabel).toBe('Chance of "no"');
  expect(points[0].y).toBeGreaterThan(points.at(-1).y + 0.2);
});

test("an offset is taken off the target's rows alone", async () => {
  const tables = { source: asTable(readings(1, 300)), target: unlabelled(readings(1, 300, 2)) };
  const options = { ...QUICK, method: "offset", target: tables.target, knowledge: [{ increasing: "a" }] };
  const curve = curveOf(await reportOnFit(await fitTable(tables.source, options), tables), "increasing");
  const [source, target] = [on(curve, "source")[4], on(curve, "target")[4]];
  expect(target.x - source.x).toBeCloseTo(2, 5);
  expect(target.y).toBeCloseTo(source.y, 2);
});

test("a monitored period is worded as one, and its moved columns share a scale", () => {
  const period = {
    ...{ start: 1, rows: 1, labelled: 1, actual: 1, bias: -0.1, coverage: 1, biasedClass: "yes" },
    expected: { metric: "accuracy", value: 0.9, low: 0.8, high: 1 },
    shifted: [
      { name: "a", effect: 0.4 },
      { name: "b", effect: 0.1 },
    ],
    ...{ alert: "It broke.", causes: ["inputs moved", "a column broke"] },
  };
  const { verdict, timeline } = reportOnMonitoring({
    label: "y",
    every: 1,
    coverage: 0.9,
    periods: [period],
    warnings: [],
  });
  expect(verdict.headline).toBe("The only period raised an alert.");
  expect(verdict.advice[0]).toMatch(/^Mend/);
  expect(timeline.notes[0]).toContain("is 1 row,");
  expect(timeline.series[2].note).toContain('the chance of "yes"');
  expect(timeline.series.at(-1)).toMatchObject({ isShare: true, span: [0, 0.4] });
});

describe("a diagnosis", () => {
  const reportOn = (source, target, options) => {
    const tables = { source: tableFromRecords(source), target: tableFromRecords(target) };
    return reportOnDiagnosis(diagnose(tables, options), tables);
  };

  test("of like tables has no weights, and of changed shares has the shares", () => {
    const alike = reportOn(clusters(1, 300), clusters(2, 300), { label: "y" });
    expect([alike.verdict.headline, alike.weights]).toEqual([expect.stringContaining("look alike"), undefined]);
    const { classes, weights } = reportOn(clusters(1, 400), clusters(2, 400, { share: 0.85 }), { label: "y" });
    expect(classes.shares.find(({ name }) => name === "yes").target).toBeCloseTo(0.85, 1);
    expect(weights.values).toHaveLength(400);
  });

  test("of many moved columns draws twelve, and counts the rest", () => {
    const wide = (seed, offset) =>
      records(seed, 60, (normal) =>
        Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`c${at}`, offset + normal()])),
      );
    const { shift } = reportOn(wide(1, 0), wide(2, 2));
    expect(shift.columns).toHaveLength(12);
    expect(shift.notes.at(-1)).toMatch(/and 78 more\.$/);
  });
});
