import { effectiveSampleSize } from "@shiftwise/shift/density-ratio";
import { describe, expect, test } from "vitest";
import { describeDiagnosis } from "../src/diagnosis/describe.js";
import { diagnose } from "../src/diagnosis/diagnose.js";
import { asTable, codes, mean, records } from "./tables.js";

const between = (source, target, options) => diagnose({ source: asTable(source), target: asTable(target) }, options);
const words = (diagnosis) => describeDiagnosis(diagnosis).flat().join("\n");
const patients = (seed, count, change = () => ({})) =>
  records(seed, count, (normal, random) => {
    const row = {
      age: Math.round(60 + 10 * normal()),
      cost: Math.exp(2 * normal()),
      ward: ["A", "B", "C"][random.integer(3)],
      smoker: random.uniform() < 0.05 ? "yes" : "no",
      lactate: random.uniform() < 0.1 ? "" : normal(),
      name: `p${random.integer(1e9)}`,
    };
    return { ...row, ...change(row, random) };
  });

test("samples of one mixed population seldom differ, even when their sizes do", () => {
  const alarms = Array.from({ length: 60 }, (_, trial) => {
    return between(patients(2 * trial, 200), patients(2 * trial + 1, trial % 2 ? 25 : 200)).shifted;
  });
  expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(5);
});

test("a table compared with itself has weights of 1, and the caveat is given all the same", () => {
  const diagnosis = between(patients(1, 300), patients(1, 300));
  expect(diagnosis).toMatchObject({ shifted: false, overlap: "good", effectiveSampleShare: 1, warnings: [] });
  expect(new Set(diagnosis.weights)).toEqual(new Set([1]));
  expect(words(diagnosis)).toMatch(/labelling rule cannot be seen without target labels/);
});

test("moved values, missing rates and new categories are ranked by size and put in words", () => {
  const target = patients(3, 800, ({ age, ward, lactate }, random) => ({
    age: age + 3,
    ward: random.uniform() < 0.3 ? "Z" : ward,
    lactate: random.uniform() < 0.6 ? "NA" : lactate,
  }));
  const diagnosis = between(patients(2, 800), target);
  expect(diagnosis.columns.filter(({ shifted }) => shifted).map(({ name }) => name)).toEqual([
    "lactate",
    "ward",
    "age",
  ]);
  expect(diagnosis.columns[0].size).toBeCloseTo(0.52, 1);
  expect(words(diagnosis)).toMatch(/lactate .*missing cells went from 1?\d% to 6\d%/);
  expect(words(diagnosis)).toMatch(/ward .*new categories \("Z"\) in [23]\d%/);
  expect([diagnosis.overlap, codes(diagnosis)]).toEqual(["poor", ["POOR_OVERLAP"]]);
});

const normals = (seed, count, offset = 0, unit = 1) =>
  records(seed, count, (normal) => ({ a: unit * (offset + normal()), b: normal() }));

test("weights follow the true ratio in any units, and are worth what theory says", () => {
  const source = normals(4, 2000);
  const { weights, effectiveSampleShare, overlap } = between(source, normals(5, 2000, 0.7));
  const truth = source.map(({ a }) => Math.exp(0.7 * a - 0.245));
  expect(mean(truth.map((ratio, row) => Math.abs(ratio - weights[row])))).toBeLessThan(0.15);
  expect(mean(weights)).toBeCloseTo(1, 10);
  expect(Math.abs(effectiveSampleShare - Math.exp(-0.49))).toBeLessThan(0.08);
  expect(effectiveSampleShare).toBeCloseTo(effectiveSampleSize(weights) / 2000, 1);
  expect(overlap).toBe("good");
  const rescaled = between(normals(4, 2000, 0, 1e9), normals(5, 2000, 0.7, 1e9)).weights;
  expect(mean(weights.map((weight, row) => Math.abs(weight - rescaled[row])))).toBeLessThan(0.01);
});

test.each([
  [2.5, "poor", "POOR_OVERLAP"],
  [4.5, "none", "NO_OVERLAP"],
])("a move of %f standard deviations leaves overlap %s", (offset, overlap, code) => {
  const diagnosis = between(normals(6, 500), normals(7, 500, offset));
  expect([diagnosis.overlap, codes(diagnosis)[0]]).toEqual([overlap, code]);
  expect(diagnosis.effectiveSampleShare).toBeLessThan(0.15);
});

test("a change in correlation alone is found, and its columns are named", () => {
  const target = normals(9, 400).map(({ a, b }) => ({ a, b: 0.6 * a + 0.8 * b }));
  const { shifted, columns, relation } = between(normals(8, 400), target);
  expect([shifted, columns.some((column) => column.shifted), relation.columns]).toEqual([true, false, ["a", "b"]]);
  expect(relation.target).toBeCloseTo(0.58, 1);
});

test.each([
  ["a number", (at) => at],
  ["text", (at) => `row ${at}`],
  ["a date", (at) => new Date(at * 86_400_000).toISOString().slice(0, 10)],
  ["a constant", (at) => (at < 300 ? "old" : "new")],
])("an identifier that is %s leads and counts, and the findings are also given without it", (_, idOf) => {
  const rows = patients(10, 600).map((row, at) => ({ ...row, id: idOf(at) }));
  const diagnosis = between(rows.slice(0, 300), rows.slice(300));
  expect(diagnosis).toMatchObject({
    shifted: true,
    overlap: "none",
    withoutSeparating: { shifted: false, overlap: "good" },
  });
  expect(diagnosis.columns[0]).toMatchObject({ name: "id", separates: true });
  expect(codes(diagnosis)).toEqual(["NO_OVERLAP", "SEPARATING_COLUMN"]);
  expect(new Set(diagnosis.weights)).toEqual(new Set([1]));
});

test("columns are matched by name in any order and case, and the others are named and left out", () => {
  const source = normals(11, 50).map((row) => ({ ...row, old: 1 }));
  const diagnosis = between(
    source,
    normals(12, 50).map(({ a, b }) => ({ fresh: 2, B: b, A: a })),
  );
  expect(diagnosis.onlyIn).toEqual({ source: ["old"], target: ["fresh"] });
  expect(diagnosis.columns.map(({ name }) => name).sort()).toEqual(["a", "b"]);
  expect(diagnosis.warnings.map(({ message }) => message).join()).toMatch(/"old".*"fresh"/);
});

describe("with a label", () => {
  const cases = (seed, count, share, drift = 0) =>
    records(seed, count, (normal, random) => {
      const ill = random.uniform() < share;
      return { a: 2 * ill + normal(), b: drift + normal(), outcome: ill ? "ill" : "well" };
    });

  test("changed class shares are estimated, and the target's labels are never read", () => {
    const [source, target] = [cases(13, 1500, 0.5), cases(14, 1500, 0.15)];
    const diagnosis = between(source, target, { label: "outcome" });
    expect(diagnosis.classShift).toMatchObject({ changed: true, explains: true });
    expect(Math.abs(diagnosis.classShift.shares[0].target - 0.15)).toBeLessThan(0.04);
    expect(words(diagnosis)).toMatch(
      /can explain[^]*ill: .*\(likely \d+% to \d+%\)[^]*fit --target.*--method label-shift/,
    );
    expect(
      between(
        source,
        target.map(({ a, b }) => ({ a, b })),
        { label: "outcome" },
      ),
    ).toEqual(diagnosis);
  });

  test("they do not explain a column that moved within the classes", () => {
    expect(between(cases(15, 1000, 0.5), cases(16, 1000, 0.15, 0.5), { label: "outcome" }).classShift.explains).toBe(
      false,
    );
  });

  test.each([
    ["rows", 500, /too few rows to tell/],
    ["overlap", 6000, /covers too little of the target to tell/],
  ])("they are not said to explain a shift for want of %s", (doubt, count, message) => {
    const rare = (seed, rows, share) =>
      records(seed, rows, (normal, random) => {
        const ill = random.uniform() < share;
        return { a: 6 * ill + normal(), outcome: ill ? "ill" : "well" };
      });
    const diagnosis = between(rare(20, count, 0.03), rare(21, 500, 0.9), { label: "outcome" });
    expect(diagnosis.classShift).toMatchObject({ changed: true, explains: false, doubt });
    expect(words(diagnosis)).toMatch(message);
  });

  test("columns that say nothing of the classes do not prompt a call for a better model", () => {
    const source = normals(22, 400).map((row, at) => ({ ...row, outcome: at % 2 ? "ill" : "well" }));
    const { warnings } = between(source, normals(23, 400, 1), { label: "outcome" });
    expect(warnings.find(({ code }) => code === "SHARES_UNKNOWN").message).not.toMatch(/model/);
  });

  test("an amount has no shares, and is left out of the comparison", () => {
    const diagnosis = between(normals(17, 100), normals(18, 100, 5), { label: "a" });
    expect([diagnosis.shifted, diagnosis.classShift, codes(diagnosis)]).toEqual([
      false,
      undefined,
      ["NO_CLASS_SHARES"],
    ]);
  });
});

test("tiny, constant and empty columns give finite findings", () => {
  const diagnosis = between(
    [1, 2].map((a) => ({ a, same: 7, blank: "", late: "" })),
    [2, 3, 4].map((a) => ({ a, same: 7, blank: "", late: a })),
  );
  // JSON writes NaN as null.
  expect(JSON.stringify(diagnosis)).not.toContain("null");
  expect([diagnosis.shifted, codes(diagnosis)]).toEqual([false, ["FEW_ROWS", "FEW_ROWS"]]);
});

test.each([
  [[{ x: 1 }, { x: 2 }], /no column to compare.*"a", "b".*"x"/],
  [[{ a: 1, b: 2 }], /one row/],
  [
    [
      { a: 1, b: 2 },
      { a: "tall", b: 2 },
    ],
    /record 2.*"a".*"tall"/,
  ],
])("a target that cannot be compared is refused: %#", (target, message) => {
  expect(() => between(normals(19, 50), target)).toThrow(message);
});

const withColumn = (seed, count, valueOf) => normals(seed, count).map(({ a, b }, at) => ({ x: valueOf(at, a), b }));
const noise = (_, value) => value;
const messages = ({ warnings }) => warnings.map(({ message }) => message).join("\n");

test.each([
  ["far values", noise, (at, value) => value + (at < 7 ? 50 : 0)],
  ["new categories", (at) => "AB"[at % 2], (at) => (at < 7 ? "C" : "A")],
])("%s count as uncovered in a target too small for a classifier", (_, before, after) => {
  const { overlap, uncoveredShare } = between(withColumn(30, 300, before), withColumn(31, 9, after));
  expect([overlap, uncoveredShare]).toEqual(["poor", 7 / 9]);
});

test.each([
  ["far away", (_, value) => value + 20, /separates the two tables/, /record "x" in the same way and units/],
  ["empty", () => "", /"x" is empty.* in the target/, /only one table fills in "x"/],
])("advice that ignores a column that is %s says so", (_, after, warning, step) => {
  const diagnosis = between(withColumn(32, 300, noise), withColumn(32, 300, after));
  expect(messages(diagnosis)).toMatch(warning);
  expect(diagnosis.advice[0]).toMatch(step);
  expect(diagnosis.advice.at(-2)).toMatch(/^If you drop "x", fit on the source as it is/);
});

test.each([
  ["a counter that restarts", (at) => at, 100, (at) => at, "counter", "good"],
  ["a counter that overlaps", (at) => at, 300, (at) => at + 280, "counter", "none"],
  ["apart but for its gaps", (at, x) => (at % 10 ? x : ""), 300, (at, x) => (at % 10 ? x + 50 : ""), "values", "none"],
])("a column that is %s stays out of the weights", (_, before, rows, after, separation, overlap) => {
  const diagnosis = between(withColumn(34, 300, before), withColumn(35, rows, after));
  expect(diagnosis.columns[0]).toMatchObject({ name: "x", separates: true, separation });
  expect(diagnosis).toMatchObject({ overlap, withoutSeparating: { shifted: false } });
  expect(codes(diagnosis)).toContain("SEPARATING_COLUMN");
  expect(new Set(diagnosis.weights)).toEqual(new Set([1]));
});

test.each([
  [(step) => 1e5 + step / 4, /ran from 100000.5 to 100001.5, and now from 100001 to 100002/],
  [(step) => `2024-01-01T0${step}:30:00Z`, /from 2024-01-01 02:30 to .* now from 2024-01-01 04:30/],
])("rounding does not hide a move: %#", (valueOf, message) => {
  const from = (seed, first) => withColumn(seed, 200, (at) => valueOf(first + (at % 8)));
  expect(words(between(from(36, 0), from(37, 2)))).toMatch(message);
});

test("a common word among a few number codes makes them categories, and a rare one or one among amounts is refused", () => {
  const code = (at) => 1 + (at % 3);
  const withWord = (rows, valueOf) =>
    between(
      withColumn(38, 300, valueOf),
      withColumn(39, 300, (at, x) => (at < rows ? "X" : valueOf(at, x).toFixed(1))),
    );
  const diagnosis = withWord(86, code);
  expect(diagnosis.columns[0]).toMatchObject({ name: "x", type: "category", newCategories: ["X"] });
  expect(codes(diagnosis)).toContain("CODES_AS_CATEGORIES");
  expect(() => withWord(1, code)).toThrow(/"X", which is not a number/);
  expect(() => withWord(86, noise)).toThrow(/"X", which is not a number/);
});

test("the effective size of the weights alone is given where it is much larger than the one printed", () => {
  const diagnosis = between(normals(40, 500), normals(41, 500, 3));
  expect(words(diagnosis)).toContain(`an effective size of ${Math.round(effectiveSampleSize(diagnosis.weights))}.`);
  expect(words(between(normals(40, 500), normals(41, 500, 0.5)))).not.toContain("weights alone");
});

test("the size is explained once, values out of range are counted, and so is every new category", () => {
  const rows = (seed, isNew) =>
    normals(seed, 400).map(({ a }, at) => ({
      a: isNew && at < 60 ? -999 : Math.tanh(9 * a),
      site: `${isNew ? "new" : "old"} ${at % 50}`,
    }));
  const text = words(between(rows(42, false), rows(43, true)));
  expect(text.match(/would have to change/g)).toHaveLength(1);
  expect(text).toMatch(/1[56]% of the target's rows lie outside the source's range, as far as -999/);
  expect(text).toContain("and 40 more");
});
