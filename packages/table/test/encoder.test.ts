import { toRows } from "@shiftwise/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitEncoder, LIMITS, restoreEncoder, selectRows, type TableEncoder } from "../src/index.js";
import { codesOf, columnOf, csv, encoded, refusal, repeat } from "./support.js";

const fit = (cells: readonly (string | number)[]): TableEncoder => fitEncoder(columnOf(cells), ["v"]);
const flat = (cells: readonly (string | number)[]): number[] => encoded(columnOf(cells), ["v"]).flat();
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

const TRAIN = csv("mass,sex,ok,day\n1,male,yes,2024-01-01\n3,female,NO,2024-01-03\nNA, MALE,,2024-01-02\n");

describe("values", () => {
  test.each([
    [1e9 - 1, 1e9 + 1],
    [1e-12, 3e-12],
    [1e-300, 3e-300],
    [-1e150, 1e150],
    [0, 1],
  ])("%d and %d are one deviation from their mean", (...cells) => expect(flat(cells)).toEqual([-1, 1]));

  test("any column ends with mean 0 and deviation 1", () => {
    const steps = fc.uniqueArray(fc.integer({ min: -1000, max: 1000 }), { minLength: 2 });
    const property = fc.property(steps, fc.integer({ min: -40, max: 40 }), fc.nat(1e9), (values, power, offset) => {
      const features = flat(values.map((value) => (value + offset) * 10 ** power));
      expect(features.reduce((sum, value) => sum + value) / values.length).toBeCloseTo(0, 4);
      expect(features.reduce((sum, value) => sum + value ** 2, 0) / values.length).toBeCloseTo(1, 4);
    });
    fc.assert(property, { seed: 4 });
  });

  test("far values are not clipped, and absurd ones are refused by line", () => {
    expect([...fit([1, 3]).encode(columnOf([1_000_002])).x.data]).toEqual([1e6]);
    expect(refusal(() => fit([1, 3]).encode(columnOf([2, 1e39])))).toMatch(/ABSURD_VALUE: a.csv, line 3/);
  });

  test("a gap is the mean, flagged if training had one and reported if not", () => {
    expect(flat([1, "", 3])).toEqual([-1, 0, 0, 1, 1, 0]);
    const { x, warnings } = fit([1, 3]).encode(columnOf([3, "?"]));
    expect([[...x.data], codesOf(warnings)]).toEqual([[1, 0], ["MISSING_IMPUTED"]]);
  });

  test("what training named as missing stays missing", () => {
    const encoder = restoreEncoder(fitEncoder(columnOf([1, -999, 3], { missing: ["-999"] }), ["v"]).spec);
    expect([...encoder.encode(columnOf([-999])).x.data]).toEqual([0, 1]);
  });

  test("booleans are one rising value, in any spelling", () => {
    const encoder = fit(["No", "YES"]);
    expect(encoder.features).toEqual([{ column: "v", role: "value" }]);
    const { x, warnings } = encoder.encode(columnOf(["true", "False", "1", "n", "maybe"]));
    expect([[...x.data], codesOf(warnings)]).toEqual([[1, -1, 1, -1, 0], ["UNSEEN_CATEGORY"]]);
    expect(fit(["N", "T"]).features.map(({ role }) => role)).toEqual(["category", "category"]);
  });

  test.each([
    [["5", "5.0"], "CONSTANT_COLUMN"],
    [[0.3, 0.1 + 0.2], "CONSTANT_COLUMN"],
    [["x", "X"], "CONSTANT_COLUMN"],
    [["", "NA"], "EMPTY_COLUMN"],
    [range(50).map((row) => `id-${row}`), "IDENTIFIER_COLUMN"],
  ])("%j gives no feature, and is not needed later", (cells, code) => {
    const encoder = fit(cells);
    expect([encoder.features, codesOf(encoder.warnings)]).toEqual([[], [code]]);
    expect(encoder.encode(csv("other\n1")).x).toMatchObject({ rows: 1, cols: 0 });
  });

  test("a column of ticks keeps its flag", () => expect(flat(["x", "", "x"])).toEqual([0, 1, 0]));
});

describe("words among numbers", () => {
  test("are refused by line where the column is plainly numbers", () => {
    expect(refusal(() => fit([1, 2, "oops"]))).toMatch(/BAD_CELL: a.csv, line 4: column "v" has "oops".*--missing/);
    expect(refusal(() => fit([...repeat([0, 1], 50), "x", "y"]))).toMatch(/BAD_CELL.*line 102/);
    expect(refusal(() => fit([...range(20), ...repeat(["<LOD"], 30)]))).toMatch(/BAD_CELL.*line 22/);
    expect(refusal(() => fit([1, 2]).encode(columnOf(["oops"])))).toMatch(/BAD_CELL.*line 2/);
  });

  test("make categories, with a warning, where the numbers may be codes", () => {
    const encoder = fit(repeat([2, 3, 4, "5+"], 5));
    expect([encoder.features.length, codesOf(encoder.warnings)]).toEqual([4, ["MIXED_COLUMN"]]);
  });

  test("ordinals are plain categories", () => {
    const encoder = fit(["1st", "2nd", "3rd", "3rd", "3rd"]);
    expect([encoder.features.length, encoder.warnings]).toEqual([3, []]);
  });
});

describe("categories", () => {
  test("are one-hot, sorted, and matched loosely", () => {
    expect(fit(["red", "Blue", "RED.", "None"]).features.map(({ category }) => category)).toEqual([
      "Blue",
      "None",
      "red",
    ]);
    expect(flat(["New York", "a", "new  york", ""])).toEqual([0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
  });

  test("new ones are zeros, with one warning", () => {
    const { x, warnings } = fit(["a", "b"]).encode(columnOf(["c", "B", "d", "c"]));
    expect([...x.data]).toEqual([0, 0, 0, 1, 0, 0, 0, 0]);
    expect(warnings).toEqual([{ code: "UNSEEN_CATEGORY", message: expect.stringMatching(/"v" has "c", "d".*3 rows/) }]);
  });

  test("past the cap, the rarest are pooled", () => {
    const encoder = fit([
      ...repeat(
        range(300).map((code) => `c${code}`),
        3,
      ),
      "c99",
    ]);
    expect([encoder.features.length, codesOf(encoder.warnings)]).toEqual([LIMITS.categories, ["CATEGORIES_POOLED"]]);
    expect(encoder.features).toContainEqual({ column: "v", role: "category", category: "c99" });
  });
});

describe("a fitted encoder", () => {
  const encoder = fitEncoder(TRAIN, ["MASS", "sex", "ok", "day"]);

  test("says where each feature came from", () => {
    expect(encoder.features.map(({ column, role }) => `${column} ${role}`).join()).toBe(
      "mass value,mass missing,sex category,sex category,ok value,ok missing,day value",
    );
  });

  test("finds columns by name, and names an absent one", () => {
    const { x } = encoder.encode(csv("Day,extra,OK,sex,mass\n2024-01-02,?,yes,female,4"));
    expect([...x.data]).toEqual([2, 0, 1, 0, 1, 0, 0]);
    expect(refusal(() => encoder.encode(csv("mass,ok,day\n1,no,")))).toMatch(/MISSING_COLUMN.*"sex"/);
  });

  test("does not use one column for two names", () => {
    const both = fitEncoder(csv("t,T\n1,2\n3,5"), ["t", "T"]);
    expect(refusal(() => both.encode(csv("T\n1")))).toMatch(/MISSING_COLUMN.*both "t" and "T"/);
  });

  test("encodes a row alone as it does among others", () => {
    const rows = toRows(encoder.encode(TRAIN).x);
    rows.forEach((row, at) => expect(toRows(encoder.encode(selectRows(TRAIN, [at])).x)).toEqual([row]));
  });

  test("survives JSON", () => {
    const restored = restoreEncoder(JSON.parse(JSON.stringify(encoder.spec)));
    expect([restored.features, restored.encode(TRAIN)]).toEqual([encoder.features, encoder.encode(TRAIN)]);
  });

  test.each([
    ['"deviation":1', '"deviation":0'],
    ['"mean":2', '"mean":null'],
    ['"type":"date"', '"type":"time"'],
    ['"female"', '"MALE"'],
    ['"name":"ok"', '"name":"sex"'],
    ['"columns"', '"rows"'],
  ])("is refused with %s changed to %s", (from, to) => {
    const damaged: unknown = JSON.parse(JSON.stringify(encoder.spec).replace(from, to));
    expect(refusal(() => restoreEncoder(damaged))).toMatch(/^DAMAGED_FILE/);
  });
});
