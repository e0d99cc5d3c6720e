import { toRows } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import {
  fitEncoder,
  fitLabels,
  groupCells,
  inspectTable,
  matchCells,
  readSharedColumn,
  restoreEncoder,
  withTypes,
} from "../src/index.js";
import { readInChunks } from "../src/read/chunks.js";
import { inMemory } from "../src/read/source.js";
import { codesOf, columnOf, csv, refusal, repeat } from "./support.js";

const range = (length: number, from = 0): number[] => Array.from({ length }, (_, at) => from + at);
const padded = (values, width) => values.map((value) => String(value).padStart(width, "0"));
const typed = (cells, type) => columnOf(cells, { types: { V: type } });
const saved = (table) => restoreEncoder(JSON.parse(JSON.stringify(fitEncoder(table, ["v"]).spec)));

describe("leading zeros", () => {
  const ZIPS = ["02134", "10001", "94110"];

  test.each([
    ["zip", ZIPS, "category"],
    ["zip", ["02134", ...repeat(["10001", "94110"], 100), "10001-1234", "", "-1"], "category"],
    ["state", ["01", "06", "36"], "category"],
    ["month_code", ["01", "06", "12"], "category"],
    ["month", ["01", "06", "12"], "number"],
    ["pickupHour", ["00", "09", "23"], "number"],
    ["dep_time", ["0530", "1745"], "number"],
    ["v", ["0", "0.5", "10"], "number"],
    ["v", ["007.5", "012.0", "013"], "number"],
    ["v", ["-05", "03", "12"], "number"],
    ["v", ["07", ...range(120)], "number"],
  ])("%s %#", (name, cells, type) => {
    const { columns, warnings } = inspectTable(csv([name, ...cells].join("\n")));
    expect([columns[0].type, codesOf(warnings)]).toEqual([type, type === "category" ? ["LEADING_ZEROS"] : []]);
  });

  test("that a spreadsheet dropped are found again", () => {
    const [source, target] = [columnOf(ZIPS), columnOf([2134, "10001.0", 94110])];
    const encoder = saved(source);
    expect([encoder.features.length, encoder.encode(target)]).toEqual([3, encoder.encode(source)]);
    expect(readSharedColumn([source, target], "v").categories).toEqual(ZIPS);
    expect([...matchCells(encoder.asTrained(target), "v", { in: ["02134"] })]).toEqual([1, 0, 0]);
  });

  test("tell codes apart, and then none is guessed", () => {
    const { x, warnings } = saved(columnOf(["007", "07", "010"])).encode(columnOf(["07", "7", "0010"]));
    expect([toRows(x).map((row) => row.indexOf(1)), codesOf(warnings)]).toEqual([[2, -1, -1], ["UNSEEN_CATEGORY"]]);
  });

  test("are numbers where a rule gives them an order, or a model took them so", () => {
    const table = columnOf(["01", "03"]);
    const encoder = fitEncoder(table, ["v"], { trendOnly: ["v"] });
    expect([...encoder.encode(table).x.data]).toEqual([-1, 1]);
    expect([...matchCells(table, "v", { min: "2" })]).toEqual([0, 1]);
  });

  test("make a label classes", () => {
    expect(fitLabels(columnOf(repeat(ZIPS, 2)), "v").classes).toEqual(ZIPS);
    expect(fitLabels(columnOf(repeat(padded(range(30), 3), 3)), "v").task).toBe("classification");
    expect(fitLabels(columnOf(padded(range(30), 3)), "v").task).toBe("regression");
  });

  test("make codes of every chunk", async () => {
    const file = inMemory(Buffer.from("zip\n10001\n94110\n02134\n10001\n"));
    const table = await readInChunks(file, "a.csv", {}, { rows: 2, cells: Infinity });
    const [known, ids] = [new Map(), []];
    for await (const chunk of table.chunks()) ids.push(...groupCells(chunk, "zip", known).ids);
    expect(ids).toEqual([0, 1, 2, 0]);
  });
});

describe("a given type", () => {
  test.each([
    [[1, 2, 3], "category", { distinct: 3 }],
    [range(50), "category", { distinct: 50 }],
    [["007", "009"], "number", { mean: 8 }],
    [[0, 1, 1, "1.00"], "boolean", { trueShare: 0.75 }],
    [[20240131, 20240201], "date", { min: "2024-01-31" }],
    [["a", "a", "b"], "text", { distinct: 2 }],
  ])("%j as %s", (cells, type, summary) => {
    const table = typed(cells, type);
    expect(inspectTable(table)).toMatchObject({ columns: [{}, { type, ...summary }], warnings: [] });
    expect(inspectTable(withTypes(columnOf(cells), { v: type }))).toEqual(inspectTable(table));
    const encoder = saved(table);
    expect(encoder.columns.map((column) => column.type)).toEqual(type === "text" ? [] : [type]);
    expect(encoder.encode(columnOf(cells))).toEqual(encoder.encode(table));
  });

  test("reaches the rules of a saved model", () => {
    const later = saved(typed([20240131, 20240201], "date")).asTrained(columnOf([20240130, 20240301]));
    expect([...matchCells(later, "v", { min: "2024-02-01" })]).toEqual([0, 1]);
  });

  test("of the label settles the task", () => {
    expect(fitLabels(typed([10.5, 20, 30], "category"), "v").task).toBe("classification");
    expect(fitLabels(typed([0, 1], "number"), "v").task).toBe("regression");
  });

  test("may be for a column that only another table has", () => {
    const table = csv("v\n1\n2", { types: { y: "category" } });
    expect(saved(columnOf([1, 2])).encode(table).x.rows).toBe(2);
    expect(inspectTable(withTypes(table, {}, [csv("y\n1")])).rows).toBe(2);
  });

  test.each([
    [() => typed([1], "integer"), /BAD_OPTION.*"V".*"integer".*number, date, boolean, category, text/],
    [() => withTypes(columnOf([1]), ["v"] as never), /BAD_OPTION.*object/],
    [() => withTypes(columnOf([1]), { w: "text" }), /MISSING_COLUMN.*"w" \(named by --type\)/],
    [() => inspectTable(columnOf([1], { types: { w: "text" } })), /MISSING_COLUMN.*"w"/],
    [() => saved(columnOf([1, 2], { types: { w: "text" } })), /MISSING_COLUMN.*"w"/],
    [() => saved(typed([2, "5+", "5+"], "number")), /BAD_CELL.*line 3/],
    [() => saved(typed([0, 2], "boolean")), /BAD_CELL.*line 3.*true or false/],
    [() => saved(typed([45322], "date")), /BAD_CELL.*line 2/],
    [() => saved(columnOf([1, 2])).encode(typed([1], "category")), /BAD_OPTION.*model reads it as number/],
    [() => fitLabels(typed([1, 2], "category"), "v", "regression"), /BAD_OPTION.*label for regression/],
  ])("refusal %#", (job, message) => expect(refusal(job)).toMatch(message));
});
