import { expect, test } from "vitest";
import { findColumn, fitEncoder, matchName, selectRows, tableFromRecords, textColumn } from "../src/index.js";
import { cellsOf, csv, encoded, refusal } from "./support.js";

test("names match exactly first, then loosely if only one does", () => {
  expect(matchName(["Body  Mass", "age"], " body mass")).toBe("Body  Mass");
  expect(matchName(["t", "T"], "T")).toBe("T");
  expect(matchName(["ph", "pH"], "PH")).toBeUndefined();
  expect(matchName(["a"], "constructor")).toBeUndefined();
});

test("an absent column's error names the file, the nearest name and the rest", () => {
  expect(refusal(() => findColumn(csv("cement,Water\n1,2"), "watr", "the label"))).toBe(
    'MISSING_COLUMN: a.csv has no column "watr" (the label). The nearest is "Water". ' +
      'Check the name and the header. Its columns are "cement", "Water".',
  );
});

test("selected rows keep their text and their lines", () => {
  const table = selectRows(csv("a,b\n01,1\nNA,2\n\n3,oops"), Int32Array.of(2, 0, 1));
  expect(textColumn(table, "A")).toEqual(["3", "01", "NA"]);
  expect(refusal(() => fitEncoder(table, ["b"]))).toContain("line 5");
  expect(refusal(() => selectRows(table, [3]))).toMatch(/^BAD_ROW/);
});

test("long columns come back whole, also from a worker's copy", () => {
  const cells = Array.from({ length: 1000 }, (_, row) => "é".repeat(row % 3) + row);
  expect(textColumn(structuredClone(csv(`a\n${cells.join("\n")}`)), "a")).toEqual(cells);
});

test("records give the same table as a file", () => {
  const table = tableFromRecords([
    { a: 1.125, b: true, c: new Date(0) },
    { a: null, b: undefined, c: NaN },
    { a: 2.375, d: " x " },
  ]);
  expect(cellsOf(table)).toEqual([
    ["1.125", "", "2.375"],
    ["true", "", ""],
    ["1970-01-01", "", ""],
    ["", "", "x"],
  ]);
  expect(encoded(table, ["a"])).toEqual([
    [-1, 0],
    [0, 1],
    [1, 0],
  ]);
});

test("bad records are named", () => {
  expect(refusal(() => tableFromRecords([]))).toMatch(/^EMPTY_TABLE/);
  expect(refusal(() => tableFromRecords([{ a: 1 }, { a: [] }], "cars"))).toMatch(/cars, record 2: "a"/);
  expect(refusal(() => encoded(tableFromRecords([{ a: 1 }, { a: Infinity }])))).toMatch(/ABSURD_VALUE.*record 2/);
});

test("__proto__ and its kin are only names", () => {
  const table = csv("__proto__,constructor\n1,toString\n3,__proto__");
  expect(encoded(table)).toEqual([
    [-1, 0, 1],
    [1, 1, 0],
  ]);
  const records = JSON.parse('[{"__proto__": 1}, {"constructor": 2}]') as Record<string, unknown>[];
  expect(cellsOf(tableFromRecords(records))).toEqual([
    ["1", ""],
    ["", "2"],
  ]);
});
