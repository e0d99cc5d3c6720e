import { createKey } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { domainFolds } from "../src/data/folds.js";
import { inspectModel, loadModel, update, verify } from "../src/index.js";
import { prepare } from "../src/stages/prepare.js";
import { crossed, forwardFolds } from "../src/selection/forward-folds.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

const dateAt = (day) => new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
/** Two rows a day. The noise is 0.5. */
function days(seed, from, to, level) {
  let at = 0;
  return records(seed, 2 * (to - from), (normal) => {
    const [day, a] = [from + (at++ >> 1), normal()];
    return { date: dateAt(day), a, y: a + level(day) + 0.5 * normal() };
  });
}
const fit = (rows, options) =>
  fitBriefly(asTable(rows), { label: "y", time: "date", family: "normal", effort: "quick", ...options });
const widthAt = (model, day) => {
  const { lower, upper } = model.predictOne({ date: dateAt(day), a: 0 });
  return upper - lower;
};

describe("forward folds", () => {
  const timeline = (rows, options) => prepare(asTable(rows), { label: "y", time: "date", ...options }).tables.time;

  test.each([
    [40, 0.25],
    [120, 0.3],
    [2000, 0.4],
  ])("for a target of %i days, hold out a share of %f that is later than all they keep", (length, share) => {
    const time = timeline(
      days(1, 0, 400, () => 0),
      { target: asTable(days(2, 400, 400 + length, () => 0)) },
    );
    const folds = forwardFolds(time, createKey(0));
    const timesOf = (rows) => Array.from(rows, (row) => time.times[row]);
    expect(folds).toHaveLength(3);
    for (const { kept, heldOut } of folds) {
      expect(Math.max(...timesOf(kept))).toBeLessThan(Math.min(...timesOf(heldOut)));
      expect(kept.length + heldOut.length).toBe(800);
    }
    expect(Math.abs(folds[0].heldOut.length / 800 - share)).toBeLessThan(0.02);
  });

  test("keep the rows of one year together", () => {
    const rows = records(1, 300, (normal, random) => ({ date: 2001 + random.integer(3), a: normal(), y: normal() }));
    const yearsOf = (some) => [...new Set(Array.from(some, (row) => rows[row].date))].sort();
    expect(
      forwardFolds(timeline(rows), createKey(0)).map(({ kept, heldOut }) => [yearsOf(kept), yearsOf(heldOut)]),
    ).toEqual([[[2001, 2002], [2003]]]);
  });

  test("with domains, hold out the later rows of domains that they do not keep", () => {
    const time = timeline(days(1, 0, 400, () => 0));
    const sites = time.times.map((_, row) => row % 4);
    const folds = crossed(domainFolds(sites, createKey(0)), forwardFolds(time, createKey(0)));
    expect(folds).toHaveLength(4);
    for (const { kept, heldOut, origin } of folds) {
      expect(heldOut.every((row) => sites[row] === sites[heldOut[0]] && time.times[row] > origin.time)).toBe(true);
      expect(kept.every((row) => sites[row] !== sites[heldOut[0]] && time.times[row] <= origin.time)).toBe(true);
    }
  });
});

test("a steady trend is followed and damped, with no flag, and the file keeps that", async () => {
  const trend = (day) => day / 40;
  const later = days(2, 400, 460, trend);
  const { model: fitted, report } = await fit(days(1, 0, 400, trend), { time: undefined, target: asTable(later) });
  const model = await loadModel(await fitted.toBytes());
  expect([report.time, inspectModel(model).time]).toEqual(["date", "date"]);
  expect(report.reasons.join(" ")).toMatch(/"date" is taken as the time.*follow its trend/);
  expect(codes(report)).toEqual([]);
  const { bias, coverage } = await model.evaluate(later);
  // Holding the last level would be 0.75 too low.
  expect([Math.abs(bias) < 0.4, coverage > 0.85]).toEqual([true, true]);
  expect(model.predictOne({ date: dateAt(4000), a: 0 }).prediction).toBeLessThan(trend(4000) / 3);
  const odd = await model.predict([
    { date: null, a: 0 },
    { date: "2204-01-01", a: 0 },
  ]);
  expect(odd.prediction[0]).toBeCloseTo(trend(400), 0);
  expect(odd.warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining("counts as now"),
    expect.stringMatching(/about 20(19|20)-.* to 2021-/),
  ]);

  // Labels that bear the trend out let it run on.
  const { model: updated } = await update(
    model,
    days(3, 700, 740, trend).concat(days(4, 400, 700, trend).filter((_, at) => at % 4 === 0)),
  );
  const slopeOf = (each) =>
    each.predictOne({ date: dateAt(780), a: 0 }).prediction - each.predictOne({ date: dateAt(740), a: 0 }).prediction;
  expect(slopeOf(updated)).toBeGreaterThan(1.5 * slopeOf(model));
});

test("swings are not taken for a trend, and the doubt grows with the horizon", async () => {
  const swings = (day) => 2 * Math.sin(day / 25);
  const { model } = await fit(days(1, 0, 480, swings));
  expect(Math.abs(model.predictOne({ date: dateAt(900), a: 0 }).prediction)).toBeLessThan(2);
  expect((await model.evaluate(days(2, 480, 640, swings))).coverage).toBeGreaterThan(0.85);
  expect(widthAt(model, 300)).toBeLessThan(widthAt(model, 485));
  expect(widthAt(model, 485)).toBeLessThan(0.95 * widthAt(model, 640));
});

test("where time changes nothing, the doubt hardly grows", async () => {
  const { model, report } = await fit(days(1, 0, 400, () => 0));
  expect(widthAt(model, 480)).toBeLessThan(1.25 * 2 * 1.645 * 0.5);
  expect(report.reasons.join(" ")).not.toMatch(/Recent rows/);
});

test("a level that changed late in the training rows is held", async () => {
  const step = (day) => (day < 350 ? 0 : 3);
  const { model } = await fit(days(1, 0, 400, step));
  expect(mean((await model.predict(days(2, 400, 430, step))).prediction)).toBeGreaterThan(2.2);
});

test("recent rows count for more where an effect has turned", async () => {
  const turned = (rows) => rows.map((row) => ({ ...row, y: row.date < dateAt(150) ? row.y - 3 * row.a : row.y }));
  const { model, report } = await fit(turned(days(1, 0, 400, () => 0)), { learner: "linear" });
  expect(report.reasons.join(" ")).toMatch(/Recent rows count for more/);
  expect((await model.evaluate(days(2, 400, 450, () => 0))).rmse).toBeLessThan(0.6);
});

test("classes whose cause fades lose their certainty with age, and a rule stays proved", async () => {
  const rows = days(1, 0, 480, () => 0).map(({ date, a, y }, at) => {
    const b = Math.sin(at * at);
    return { date, a, b, y: y + (at < 750 ? 6 : 0) * b > 0 ? "yes" : "no" };
  });
  const { model } = await fit(rows, { family: undefined, knowledge: "- increasing: a" });
  const doubtAt = (day) => model.predictOne({ date: dateAt(day), a: 3, b: 1 }).entropy;
  expect(doubtAt(700)).toBeGreaterThan(doubtAt(482));
  expect(verify(model).rules.map(({ status }) => status)).toEqual(["proved"]);
});

test.each(["regression", "classification"])("a rule along the time stays proved in %s", async (task) => {
  const rows = days(1, 0, 200, (day) => day / 50 - 2).map((row) =>
    task === "regression" ? row : { ...row, y: row.y > 0 },
  );
  const { model } = await fit(rows, { family: undefined, knowledge: "- increasing: date" });
  expect(verify(model).rules.map(({ status }) => status)).toEqual(["proved"]);
});

test("the time may be the only input, and a number", async () => {
  const rows = records(1, 150, (normal) => normal()).map((noise, date) => ({ date, y: date / 10 + 0.3 * noise }));
  const { model, report } = await fit(rows);
  expect(model.predictOne({ date: 160 }).prediction).toBeCloseTo(16, -0.3);
  expect(codes(report)).toEqual([]);
});

test("a date that the target lies within is not taken as the time", () => {
  const options = { label: "y", target: asTable(days(2, 50, 90, () => 0)) };
  expect(prepare(asTable(days(1, 0, 100, () => 0)), options).tables.time).toBeUndefined();
});

test.each([
  [{ time: "when" }, (row) => row, /no column "when" \(the time\)/],
  [{ time: "y" }, (row) => row, /"y" is the label, so it cannot be the time/],
  [{ drop: ["date"] }, (row) => row, /"date" is the time, so it must be an input/],
  [{}, (row, at) => ({ ...row, date: at === 7 ? null : row.date }), /8: the time "date" is blank/],
  [{}, (row, at) => ({ ...row, date: "abc"[at % 3] }), /named as the time, but holds such cells as "a"/],
  [{}, (row) => ({ ...row, date: 2020 }), /all rows have one time/],
])("a bad time is refused: %j", (options, change, message) => {
  const table = asTable(days(1, 0, 30, () => 0).map(change));
  expect(() => prepare(table, { label: "y", time: "date", ...options })).toThrow(message);
});
