import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitEncoder, fitLabels, type ReadOptions, type Table } from "../src/index.js";
import { columnOf, csv, refusal } from "./support.js";

const amounts = (table: Table): number[] => [...fitLabels(table, "v", "regression").encode(table)];

describe("numbers", () => {
  test.each<[string[], number[], ReadOptions?]>([
    [
      ["1e3", "+.5", "5.", "2.50E-01"],
      [1000, 0.5, 5, 0.25],
    ],
    [
      ["1,234.5", "2,000", "12,34,567"],
      [1234.5, 2000, 1234567],
    ],
    [
      ["1.234,5", "2.000", "0,125"],
      [1234.5, 2000, 0.125],
    ],
    [
      ["1\u00a0234,5", "1'000", "1,5E2"],
      [1234.5, 1000, 150],
    ],
    [
      ["−3", "(12.50)", "7-", "１２"],
      [-3, -12.5, -7, 12],
    ],
    [
      ["$1,200.50", "-$3", "4"],
      [1200.5, -3, 4],
    ],
    [
      ["45%", "0.5 %"],
      [45, 0.5],
    ],
    [
      ["3.2 kg", "4kg", "5"],
      [3.2, 4, 5],
    ],
    [
      ["1.234", "2.500"],
      [1.234, 2.5],
    ],
    [["1.234", "2.500"], [1234, 2500], { decimal: "," }],
    [["1,234", "950"], [1234, 950], { decimal: "." }],
    [
      ["1", "", "NA", "n/a", "NaN", "null", "?", "None", "-", "2"],
      [1, ...Array<number>(8).fill(NaN), 2],
    ],
    [["1", "-999.0", "lost", "NA", "2"], [1, NaN, NaN, NaN, 2], { missing: ["-999", "Lost"] }],
  ])("%j", (cells, values, options) => expect(amounts(columnOf(cells, options))).toEqual(values));

  test.each<[string[], RegExp, ReadOptions?]>([
    [["950", "1,234"], /AMBIGUOUS_NUMBER.*line 3.*1234 or 1.234.*--decimal/],
    [["1.234", "2.500"], /AMBIGUOUS_NUMBER/, { delimiter: ";" }],
    [["1.234", "2.500", "1,5"], /AMBIGUOUS_NUMBER/],
    [["1.5", "2.5", "1,5"], /BAD_CELL.*line 4.*--decimal/],
    [["1 kg", "2 kg", "300 g"], /BAD_CELL.*line 4.*a number in "kg"/],
    [["1%", "2%", "0.03"], /BAD_CELL.*line 4/],
    [["1k", "2k", "500"], /BAD_CELL.*line 4/],
    [["1", "2", "0x10"], /BAD_CELL.*line 4/],
    [["1", "2", "10²"], /BAD_CELL.*line 4/],
    [["1", "2", "-inf"], /ABSURD_VALUE.*line 4/],
    [["1", "2", "1e999"], /ABSURD_VALUE.*line 4/],
  ])("refuses %j", (cells, message, options) =>
    expect(refusal(() => amounts(columnOf(cells, options)))).toMatch(message),
  );

  test("the other columns settle a doubtful one", () => {
    expect(amounts(csv("v;w\n1.234;0,5\n2.500;1"))).toEqual([1234, 2500]);
    expect(amounts(csv("v;w\n1.234;0.5\n2.500;1"))).toEqual([1.234, 2.5]);
  });

  test("a number survives its locale's spelling", () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE");
    const property = fc.property(locales, fc.integer({ min: -1e9, max: 1e9 }), (locale, cents) => {
      const values = [cents / 100, 1e10];
      const cells = values.map((value) => value.toLocaleString(locale, { minimumFractionDigits: 2 }));
      expect(amounts(columnOf(cells))).toEqual(values);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });
});

describe("dates", () => {
  // 31 January 2024 is day 19,753, and 2 February is day 19,755.
  const spread = (table: Table): unknown => (fitEncoder(table, ["v"]).spec as { columns: unknown[] }).columns[0];

  test.each([
    ["2024-01-31", "2024-02-02"],
    ["2024/1/31", "2024.02.02"],
    ["31/01/2024", "02/02/2024"],
    ["1/31/2024", "2/2/24"],
    ["31.01.2024", "2. 2. 2024"],
    ["31 Jan 2024", "02-FEB-24"],
    ["Wednesday, January 31st, 2024", "Feb. 2 2024"],
    ["2024年1月31日", "2024-02-02T00:00:00.000Z"],
    ["2024-01-31 02:00+02:00", "2/2/2024 12:00 AM"],
    ["2024-01-30T19:00:00-0500", "2024-02-02 00:00:00 UTC"],
  ])("%s and %s", (...cells) => {
    expect(spread(columnOf(cells))).toMatchObject({ type: "date", mean: 19754, deviation: 1 });
  });

  test("an order that no date shows must be given", () => {
    const cells = ["01/02/2024", "03/02/2024"];
    expect(refusal(() => spread(columnOf(cells)))).toMatch(/AMBIGUOUS_DATE.*line 2.*--date-format dmy or/);
    expect(spread(columnOf(cells, { dateFormat: "dmy" }))).toMatchObject({ mean: 19755, deviation: 1 });
    expect(spread(columnOf(cells, { dateFormat: "mdy" }))).toMatchObject({ deviation: 30 });
  });

  test("the order of training serves for a doubtful date at prediction", () => {
    const encoder = fitEncoder(columnOf(["31/01/2024", "02/02/2024"]), ["v"]);
    expect([...encoder.encode(columnOf(["03/02/2024"])).x.data]).toEqual([2]);
    expect([...encoder.encode(columnOf(["2024-02-01 12:00"])).x.data]).toEqual([0.5]);
  });

  test.each(["2023-02-29", "soon", "2024-01-01 25:00"])("%s among dates is named", (cell) => {
    expect(refusal(() => spread(columnOf(["2024-01-31", "2024-02-02", cell])))).toMatch(/BAD_CELL.*line 4.*a date/);
  });
});
