import { readFileSync } from "node:fs";
import { createKey, randomStream } from "@shiftwise/core";
import { selectRows } from "@shiftwise/datasets";
import { NO_MEMORY } from "@shiftwise/model/parts";
import { beforeAll, describe, expect, test } from "vitest";
import { loadModel, monitor, update, verify } from "../src/index.js";
import { afterFit, afterUpdate, unseenAmong } from "../src/tables/seen-rows.js";
import { reportOnMonitoring, reportToHtml } from "../src/report/index.js";
import formatOne from "./fixtures/format-1.json";
import { fitBriefly } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

/** Rows of one month, counted from January 2020. The noise is 0.5, and "idle" has no effect. */
const month = (at, count, { move = () => ({}), change = () => 0, seed = at } = {}) =>
  records(seed + 1, count, (normal, random) => {
    const date = new Date(Date.UTC(2020, at, 1 + random.integer(28))).toISOString().slice(0, 10);
    const usual = { date, a: normal(), b: normal(), idle: normal(), kind: "pqr"[random.integer(3)] };
    const row = { ...usual, ...move(usual) };
    return { ...row, y: 2 * row.a - row.b + (row.kind === "q") + change(row, normal) + 0.5 * normal() };
  });
const months = (from, to, count, options) =>
  Array.from({ length: to - from }, (_, at) => month(from + at, count, options)).flat();
const asClasses = (rows) => rows.map((row) => ({ ...row, y: row.y > 0 ? "yes" : "no" }));
const OPTIONS = { label: "y", effort: "quick", knowledge: "- increasing: a" };
const trained = months(0, 12, 100);

let model, classes;
beforeAll(async () => {
  const fitted = await fitBriefly(asTable(trained), { ...OPTIONS, time: "date", family: "normal" });
  model = await loadModel(await fitted.model.toBytes());
  ({ model: classes } = await fitBriefly(asTable(asClasses(trained)), { ...OPTIONS, drop: ["date"] }));
});

describe("monitor", () => {
  const firstOf = async (rows, on = model) => (await monitor(on, rows, { every: rows.length })).periods[0];

  test("a stable year raises no alert, and each month has evaluate's scores", async () => {
    const { periods, time, every } = await monitor(model, months(12, 24, 200));
    expect([time, every, periods.length, periods[1].start]).toEqual(["date", "month", 12, "2021-02-01"]);
    expect(periods.filter(({ alert, shifted }) => alert ?? shifted.length)).toEqual([]);
    const { rmse, bias, coverage } = await model.evaluate(month(13, 200));
    expect(periods[1]).toMatchObject({
      rows: 200,
      actual: expect.closeTo(rmse, 9),
      bias: expect.closeTo(bias, 9),
      coverage,
    });
    expect(
      mean(periods.map(({ actual, expected }) => expected.low < actual && actual < expected.high)),
    ).toBeGreaterThan(0.8);
    expect(periods[1].expected.value).toBeCloseTo(0.55, 0.8);
  });

  test("labels for some or none of the rows change nothing that is expected", async () => {
    const rows = month(12, 200);
    const [all, some, none] = await Promise.all(
      [rows, rows.map((row, at) => ({ ...row, y: at < 50 ? row.y : null })), rows.map(({ y, ...row }) => row)].map(
        (each) => firstOf(each),
      ),
    );
    expect([some.labelled, none.actual, none.coverage, none.bias]).toEqual([50, null, null, null]);
    expect([some.expected.value, none.expected.value]).toEqual([all.expected.value, all.expected.value]);
  });

  test.each([
    ["level", () => 0.5, /too low/],
    ["slope", ({ b }) => 0.6 * b, /the errors follow "b", and the errors are larger/],
  ])("a change in %s is caught in 200 labels", async (_, change, words) => {
    expect(await firstOf(month(12, 200, { change }))).toMatchObject({
      causes: ["the rule changed"],
      alert: expect.stringMatching(words),
    });
  });

  test("so is one among classes, with rows that are counted", async () => {
    const rows = asClasses([...month(12, 400), ...month(13, 200, { change: () => 1 })]);
    const { periods, time } = await monitor(classes, rows);
    expect([time, ...periods.map(({ start, causes }) => [start, ...causes])]).toEqual([
      undefined,
      [1],
      [201],
      [401, "the rule changed"],
    ]);
    expect(periods[2]).toMatchObject({
      biasedClass: "yes",
      bias: expect.closeTo(-0.17, 0.8),
      alert: expect.stringContaining('"yes" is commoner'),
    });
  });

  test("moved columns are ranked by their effect, and one without any raises no alert", async () => {
    const moved = await firstOf(month(12, 400, { move: ({ a, idle }) => ({ a: a + 1, idle: idle + 1.5 }) }));
    expect([moved.causes, moved.shifted.map(({ name }) => name)]).toEqual([["inputs moved"], ["a", "idle"]]);
    expect(moved.shifted[0].effect).toBeCloseTo(2, -0.1);
    expect(await firstOf(month(12, 400, { move: ({ idle }) => ({ idle: idle + 1 }) }))).toMatchObject({
      alert: null,
      shifted: [{ name: "idle" }],
    });
  });

  test.each([
    [({ b }) => ({ b: b > 0 ? null : b }), /"b" is blank in \d\d% of the rows/],
    [() => ({ b: 0 }), /"b" is stuck at one value/],
    [({ b }) => ({ b: 1000 * b }), /"b" lies far outside its range/],
    [({ b }) => ({ b: b > 0.5 ? -999 : b }), /"b" lies far outside its range/],
    [({ kind }) => ({ kind: kind === "q" ? "Q-2" : kind }), /"kind" is blank or a new or rare category/],
  ])("a broken column is named: %#", async (damage, words) => {
    const { causes, alert } = await firstOf(month(12, 200).map((row) => ({ ...row, ...damage(row) })));
    expect([causes, alert]).toEqual([["a column broke"], expect.stringMatching(words)]);
  });

  test("small periods do not cry wolf, but add up", async () => {
    const daily = async (change) => (await monitor(model, months(12, 16, 140, { change }), { every: "day" })).periods;
    expect((await daily()).filter(({ alert }) => alert)).toEqual([]);
    expect((await daily(() => 0.7)).at(-1).alert).toMatch(/over the last \d+ periods, the predictions are too low/);
  });

  test("even periods of one row show a broken column, and a gross label is named", async () => {
    const rows = month(12, 30).map((row, at) => ({ ...row, b: null, y: at === 0 ? 9999 : row.y }));
    const found = await monitor(model, rows, { every: 1 });
    expect(found.periods.at(-1).alert).toMatch(/^A column broke: over the last 20 periods, "b" is blank in 100%/);
    expect(codes(found)).toContain("EXTREME_VALUE");
  });

  test("a large period does not alarm on trifles", async () => {
    expect(
      (await firstOf(month(12, 10_000, { move: ({ a }) => ({ a: a + 0.08 }), change: () => 0.04 }))).alert,
    ).toBeNull();
  });

  test("chunks and any order give what the whole table does", async () => {
    const rows = months(12, 15, 100).toReversed();
    const table = asTable(rows);
    async function* chunks() {
      for (let at = 0; at < 300; at += 60)
        yield selectRows(
          table,
          Array.from({ length: 60 }, (_, row) => at + row),
        );
    }
    const whole = await monitor(model, table, { every: "week" });
    expect(await monitor(model, { chunks }, { every: "week" })).toEqual(whole);
    expect(whole.periods.slice(0, 2).map(({ start }) => start)).toEqual(["2020-12-28", "2021-01-04"]);
  });

  test("a row without a time is named, and a period that cannot be cut is refused", async () => {
    expect(codes(await monitor(model, [...month(12, 20), { ...month(12, 1)[0], date: null }]))).toContain(
      "MISSING_TIME",
    );
    await expect(monitor(classes, asClasses(month(12, 20)), { every: "week" })).rejects.toThrow(/Name one with --time/);
    await expect(monitor(model, month(12, 20), { every: 0 })).rejects.toThrow(/Give a number of rows/);
    expect(
      (await monitor(classes, asClasses(months(12, 14, 20)), { every: "month", time: "date" })).periods,
    ).toHaveLength(2);
  });

  test("the page draws the scores and the moved columns, and lists the alerts", async () => {
    const rows = [...months(12, 15, 200), ...month(15, 200, { move: ({ a }) => ({ a: a + 1 }) })];
    const page = reportToHtml(reportOnMonitoring(await monitor(model, rows)));
    expect(page).toContain("1 of 4 periods raised an alert, among them the latest.");
    expect([page.match(/<svg/g).length, /NaN|undefined/.test(page)]).toEqual([4, false]);
  });
});

describe("update", () => {
  async function replay(start, periods) {
    const scores = [];
    let now = start;
    for (const rows of periods) {
      scores.push(await now.evaluate(rows));
      now = await loadModel(await (await update(now, rows)).model.toBytes());
    }
    return { scores, now };
  }
  const periodsOf = (count, options) => Array.from({ length: count }, (_, at) => month(12 + at, 80, options(at)));

  test("follows a drifting rule and noise with 90% coverage, and keeps its proof", async () => {
    const { scores, now } = await replay(
      model,
      periodsOf(14, (at) => ({ change: ({ b }, normal) => at / 4 + (at * b) / 10 + (at > 4) * 0.8 * normal() })),
    );
    expect(Math.abs(mean(scores.map(({ coverage }) => coverage)) - 0.9)).toBeLessThan(0.02);
    expect(scores.at(-1).rmse).toBeLessThan(1.25);
    expect(verify(now).rules.map(({ status }) => status)).toEqual(["proved"]);
  });

  test("forgets a change that has passed", async () => {
    const { scores } = await replay(
      model,
      periodsOf(5, (at) => ({ change: ({ idle }) => (at < 2 ? 2 * Math.abs(idle) : 0) })),
    );
    expect([scores[2].rmse > 1.4, scores[4].rmse < 0.65]).toEqual([true, true]);
  });

  test("clears the monitor's alert", async () => {
    const changed = { change: () => 1.5, move: ({ b }) => ({ b: b + 1 }) };
    const causesOf = async (on) => (await monitor(on, month(13, 300, changed), { every: "month" })).periods[0].causes;
    const { model: updated, report } = await update(model, month(12, 300, changed));
    expect([await causesOf(model), await causesOf(updated), report.refit]).toEqual([
      ["the rule changed", "inputs moved"],
      [],
      null,
    ]);
  });

  test("keeps classes covered when the labels turn noisy", async () => {
    const { scores } = await replay(
      classes,
      periodsOf(10, () => ({ change: (_, normal) => 3 * normal() })).map(asClasses),
    );
    expect([scores[0].coverage < 0.8, mean(scores.map(({ coverage }) => coverage)) > 0.88]).toEqual([true, true]);
  });

  test("takes rows in the order of their time, and each once", async () => {
    const [early, late] = [month(12, 60, { change: () => 2 }), month(13, 60)];
    const once = await update(model, [...early, ...late]);
    const bytes = await once.model.toBytes();
    const isSame = (other) => Buffer.from(bytes).equals(other);
    expect(isSame(await (await update(model, [...late, ...early])).model.toBytes())).toBe(true);
    const again = await update(await loadModel(bytes), [...trained, ...late, ...early]);
    expect([again.report.rows, again.report.seen, isSame(await again.model.toBytes())]).toEqual([0, 1320, true]);
    expect((await update(model, [...early, ...early])).report).toMatchObject({ rows: 60, seen: 60 });
    // Labels may come late.
    expect((await update(once.model, [...early, ...month(12, 7, { seed: 99 })])).report).toMatchObject({
      rows: 7,
      seen: 60,
    });
  });

  test("knows the training table of a model without a time", async () => {
    expect((await update(classes, asClasses([...trained, ...month(12, 30)]))).report).toMatchObject({
      rows: 30,
      seen: 1200,
    });
  });

  test.each([
    [{ change: ({ a, b }) => 4 * (Math.sin(3 * a) * Math.sin(2 * b) > 0) - 6 * (a > 0) * a }, /trees find more/],
    [{ move: ({ kind }) => ({ kind: kind === "p" ? "s" : kind }) }, /new categories of "kind"/],
  ])("says when a refit would do better: %#", async (options, words) => {
    expect((await update(model, month(12, 400, options))).report.refit).toMatch(words);
  });

  test("names labels that it cannot use, and learns from the others", async () => {
    const [typo, unknown] = [
      month(12, 100).with(3, { ...month(12, 4)[3], y: 9999 }),
      asClasses(month(12, 100)).with(3, { ...month(12, 4)[3], y: "maybe" }),
    ];
    const reports = [(await update(model, typo)).report, (await update(classes, unknown)).report];
    expect(reports.map((report) => [report.rows, ...codes(report)])).toEqual([
      [99, "EXTREME_VALUE"],
      [99, "FOREIGN_LABELS"],
    ]);
  });

  test("and monitor take a file of version 1", async () => {
    const { file, rows } = formatOne.find((each) => each.file.includes("regression"));
    const old = await loadModel(readFileSync(new URL(`fixtures/${file}`, import.meta.url)));
    const labelled = rows.map((row) => ({ ...row, [old.label]: old.predictOne(row).upper }));
    const { model: updated } = await update(old, labelled);
    expect(updated.predictOne(rows[0]).prediction).toBeGreaterThan(old.predictOne(rows[0]).prediction);
    expect(codes(await monitor(updated, labelled))).toContain("NO_SUMMARIES");
  });
});

describe("seen rows", () => {
  const random = randomStream(createKey(1));
  const draw = (count, kinds) =>
    Int32Array.from({ length: count }, () => Math.imul(1 + random.integer(kinds), 0x9e3779b1));
  const unseen = (seen, ...parts) => {
    const checksums = Int32Array.from(parts.flatMap((part) => [...part]));
    return unseenAmong(seen, { checksums }, [...checksums.keys()]).rows.length;
  };

  test.each([6, 200, 2 ** 30])(
    "among %i distinct rows, chance repeats are new and a file given again is not",
    (kinds) => {
      const [first, second, third] = [draw(500, kinds), draw(300, kinds), draw(300, kinds)];
      const seen = afterUpdate(afterFit(NO_MEMORY.seen, { checksums: first }), second);
      expect([unseen(seen, third), unseen(seen, second), unseen(seen, first.toReversed())]).toEqual([300, 0, 0]);
      expect([unseen(seen, first, second, third), unseen(seen, second.subarray(100), third)]).toEqual([300, 300]);
    },
  );

  test("a training table is known with its copies, and later copies count once", () => {
    const [first, next] = [draw(100, 40), draw(50, 2 ** 30)];
    const checksums = Int32Array.of(...first, ...next, ...next);
    const { rows } = unseenAmong(
      afterFit(NO_MEMORY.seen, { checksums: first }),
      { checksums },
      [...checksums.keys()],
      true,
    );
    expect(rows).toEqual(Array.from(next, (_, at) => 100 + at));
  });

  test("a growing file is known past the checksums that are kept", () => {
    const [old, next] = [Int32Array.from({ length: 60_000 }, (_, at) => at + 1), Int32Array.of(-1, -2, -3)];
    expect(unseen(afterUpdate(NO_MEMORY.seen, old), old, next)).toBe(3);
  });
});
