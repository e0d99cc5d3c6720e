import { toRows } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import {
  fitEncoder,
  fitLabels,
  groupCells,
  matchCells,
  readSharedColumn,
  restoreEncoder,
  restoreLabels,
} from "../src/index.js";
import { codesOf, columnOf, repeat } from "./support.js";

const WIDE = Math.fround(0.1);
const withWords = (cells) => columnOf([...cells, ...repeat(["other", "rest"], cells.length)]);
const shared = (...tables) => readSharedColumn(tables, "v").values.map((values) => [...values]);

describe("categories", () => {
  test.each([
    ["1", "1.0"],
    ["1.0", "1"],
    ["1", "1e0"],
    ["-3", "-3.000"],
    ["1", "1,0"],
    ["2.50", "2.5"],
    ["20", "2.000000000000000000e+01"],
    ["0.1", WIDE],
    [WIDE, "0.1"],
    ["0.1", "0.100000001490116"],
    ["0.7", "0.69999999"],
    [1 / 3, "0.33333334"],
    ["9007199254740993", "9007199254740993.0"],
  ])("%s in training is %s later", (first, later) => {
    const [source, target] = [withWords([first, "77"]), columnOf([later])];
    const encoder = fitEncoder(source, ["v"]);
    const { x, warnings } = encoder.encode(target);
    expect([toRows(x)[0], warnings]).toEqual([toRows(encoder.encode(source).x)[0], []]);
    const [before, after] = shared(source, target);
    expect(after).toEqual([before[0]]);
    expect([...matchCells(encoder.asTrained(target), "v", { in: [String(first)] })]).toEqual([1]);
  });

  test.each([
    ["16777216", "16777217"],
    ["9007199254740992", "9007199254740993"],
    ["1700000000.25", "1700000000.5"],
    ["2460000.25", "2460000.3"],
    ["0.1", "0.1001"],
  ])("%s is not %s", (first, later) => {
    const encoder = fitEncoder(withWords([first, "77"]), ["v"]);
    expect(codesOf(encoder.encode(columnOf([later])).warnings)).toEqual(["UNSEEN_CATEGORY"]);
    expect(groupCells(withWords([first, later]), "v").groups).toBe(4);
  });

  test("spellings in one file are one category, but versions are not", () => {
    const table = withWords(["1", "1.0", "1e0", "0.1", WIDE, "3.1", "3.10"]);
    expect(fitEncoder(table, ["v"]).columns[0].categories).toEqual(["0.1", "1", "3.1", "3.10", "other", "rest"]);
    expect([...groupCells(table, "v").ids.slice(0, 7)]).toEqual([0, 0, 0, 1, 1, 2, 3]);
    expect([...matchCells(table, "v", { in: ["3.1", "1.0"] }).slice(0, 7)]).toEqual([1, 1, 1, 0, 0, 1, 0]);
  });

  test("a saved model that tells 1 from 1.0 still does", () => {
    const column = { type: "category", name: "v", flag: false, categories: ["1", "1.0"], pooled: false };
    const encoder = restoreEncoder({ missing: [], columns: [column] });
    const table = columnOf(["1.0", "1", "1.00"]);
    expect([...encoder.encode(table).x.data]).toEqual([0, 1, 1, 0, 0, 0]);
    expect([...matchCells(encoder.asTrained(table), "v", { in: ["1"] })]).toEqual([0, 1, 0]);
  });

  test("true is yes when a third word joins them", () => {
    const [before, after] = shared(columnOf(["yes", "no"]), columnOf(["TRUE", "0.00", "maybe"]));
    expect(after.slice(0, 2)).toEqual(before);
  });
});

describe("numbers", () => {
  const values = [0.1, 0.7, 1 / 3, 42.36012345, 10000.1, 5];

  test.each([
    ["float32", Math.fround],
    ["float32 and a spreadsheet", (value) => Math.fround(value).toPrecision(15)],
    ["float32 at nine digits", (value) => Math.fround(value).toPrecision(9)],
    ["a spreadsheet", (value) => value.toPrecision(15)],
  ])("are the same after %s, in either table", (_, change) => {
    const tables = [columnOf(values), columnOf(values.map(change))];
    for (const [first, second] of [shared(...tables), shared(...tables.toReversed())]) expect(second).toEqual(first);
  });

  test.each([
    [[20240101], [20240100]],
    [[1700000000.5], [1700000000]],
    [[2460000.2, 2460000.3], [2460000.25]],
  ])("%j stay apart from %j", (first, second) => {
    expect(shared(columnOf(first), columnOf(second))).toEqual([first, second]);
  });

  test("a rule's limit holds a value that float32 moved past it", () => {
    const table = columnOf([WIDE, Math.fround(0.7), 0.7001, 0.1]);
    expect([...matchCells(table, "v", { max: "0.1" })]).toEqual([1, 0, 0, 1]);
    expect([...matchCells(table, "v", { min: "0.7" })]).toEqual([0, 1, 1, 0]);
    expect([...matchCells(table, "v", { in: ["0.7"] })]).toEqual([0, 1, 0, 0]);
    expect([...groupCells(table, "v").ids]).toEqual([0, 1, 2, 0]);
  });

  test("one value in two precisions is constant", () => {
    expect(codesOf(fitEncoder(columnOf([0.1, WIDE]), ["v"]).warnings)).toEqual(["CONSTANT_COLUMN"]);
  });
});

describe("classes", () => {
  test("are the same after float32", () => {
    const labels = fitLabels(columnOf([0.1, WIDE, 1 / 3]), "v", "classification");
    expect([labels.classes.length, labels.warnings]).toEqual([2, []]);
    expect([...labels.encode(columnOf([WIDE, Math.fround(1 / 3)]))]).toEqual([0, 1]);
  });

  test("that a saved model tells apart stay apart", () => {
    const labels = restoreLabels({ task: "classification", column: "v", missing: [], classes: ["0.1", `${WIDE}`] });
    expect([...labels.encode(columnOf([0.1, WIDE, "0.10"]))]).toEqual([0, 1, 0]);
  });
});
