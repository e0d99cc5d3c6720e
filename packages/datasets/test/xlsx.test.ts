import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseTable, restoreEncoder } from "../src/index.js";
import { cellsOf, codesOf } from "./support.js";
import { workbook } from "./workbook.js";

const fixture = (name: string) => parseTable(readFileSync(join(import.meta.dirname, "fixtures", name)), name);
const read = (bytes, options = {}) => parseTable(bytes, "a.xlsx", options);
const SHEET = "xl/worksheets/1.xml";

test.each(["shifts.xlsx", "shifts-1904.xlsx"])("%s, from openpyxl, is read as it is shown", async (name) => {
  const table = await fixture(name);
  expect(cellsOf(table)).toEqual([
    ["North", "North", "North"],
    ["131400", "2700", ""],
    ["45000", "0", "86340"],
    ["2024-01-31", "2024-02-01", "1999-12-02"],
    ["02134", "10001", "00501"],
  ]);
  expect(codesOf(table.warnings)).toEqual(["LINES_ABOVE_HEADER"]);
});

test("a model of format 1 still gets a duration as a date, and a day as its count", async () => {
  const scaled = { flag: false, deviation: 1 };
  const columns = [
    { ...scaled, name: "start", type: "date", order: null, mean: -25569 },
    { ...scaled, name: "day", type: "number", unit: "", mean: 45000 },
  ];
  const { x } = restoreEncoder({ missing: [], columns }).encode(await fixture("shifts.xlsx"));
  expect([...x.data.slice(0, 4)]).toEqual([Math.fround(12.5 / 24), 322, 0, 323]);
});

describe("formats", () => {
  const formatted = (format, value, properties = "") =>
    workbook({ One: [["v"], [value]] }, (files) => {
      const custom = typeof format === "string" ? `<numFmt numFmtId="164" formatCode="${format}"/>` : "";
      const styles = `<cellXfs><xf numFmtId="0"/><xf numFmtId="${custom ? 164 : format}"/></cellXfs>`;
      files["xl/styles.xml"] = `<styleSheet><numFmts>${custom}</numFmts>${styles}</styleSheet>`;
      files[SHEET] = files[SHEET].replace('r="A2"', 'r="A2" s="1"');
      files["xl/workbook.xml"] = files["xl/workbook.xml"].replace("<sheets>", `${properties}<sheets>`);
    });

  test.each([
    [46, 400.5, "34603200"],
    ["[mm]:ss.0", 90.5 / 86400, "90.5"],
    ["[h]&quot; hours&quot;;[Red]-[h]", -0.25, "-21600"],
    ["[$-409]h:mm AM/PM;@", 0.75, "64800"],
    ["hhmm", 0.5, "43200"],
    [20, 45322.5, "2024-01-31T12:00:00.000Z"],
    ["ddmmmyyyy", 45322, "2024-01-31"],
    ["yyyymmdd", 20240131, "20240131"],
    ["YYYYMM", 45322, "2024-01-31"],
    ["yyyy-mm-ddThh:mm:ss", 45322.25, "2024-01-31T06:00:00.000Z"],
    ["0.0&quot; days&quot;", 3.5, "3.5"],
    ["General\\ \\m", 3, "3"],
    ["[Red]#,##0_m", 3, "3"],
    ["000", -7, "-7"],
    ["000", 7.5, "7.5"],
  ])("%s of %d is %s", async (format, value, cell) => {
    expect(cellsOf(await read(formatted(format, value)))).toEqual([[cell]]);
  });

  test("days may count from 1904", async () => {
    expect(cellsOf(await read(formatted(14, 43860, '<workbookPr date1904="true"/>')))).toEqual([["2024-01-31"]]);
  });
});

describe("merged cells", () => {
  const merged = (rows, ...ranges) =>
    read(
      workbook({ One: rows }, (files) => {
        const merges = ranges.map((range) => `<mergeCell ref="${range}"/>`).join("");
        files[SHEET] = files[SHEET].replace("</sheetData>", `$&<mergeCells>${merges}</mergeCells>`);
      }),
    );

  test("fill their rows, but no others, and make none", async () => {
    const rows = [["a", "b"], [], [1.5, 1], [null, 2], [null, 3], ["x", 4], [], [null, 5]];
    expect(cellsOf(await merged(rows, "A1:A2", "B1:B2", "A3:A4", "A6:A1048576"))).toEqual([
      ["1.5", "1.5", "", "x", "x"],
      ["1", "2", "3", "4", "5"],
    ]);
  });

  test("name a column in a header of two rows", async () => {
    const rows = [
      ["site", "Sales"],
      [null, "spring", "autumn"],
      ["North", 1, 2],
      ["South", 3, 4],
    ];
    expect((await merged(rows, "A1:A2", "B1:C1")).columns).toEqual(["site", "spring", "autumn"]);
  });
});

describe("hidden sheets", () => {
  const table = (value) => [
    ["a", "b"],
    [value, 0],
  ];
  const book = (shown) =>
    workbook({ Macro: table(1), Old: table(2), Data: shown }, (files) => {
      files["xl/workbook.xml"] = files["xl/workbook.xml"]
        .replace('"Macro"', '$& state="veryHidden"')
        .replace('"Old"', '$& state="hidden"');
    });

  test.each([
    [undefined, "3", ["OTHER_SHEETS"]],
    [1, "2", ["HIDDEN_SHEET"]],
    [2, "3", []],
    ["Old", "2", []],
    ["Macro", "1", []],
  ])("--sheet %s", async (sheet, first, codes) => {
    const found = await read(book(table(3)), { sheet });
    expect([cellsOf(found)[0], codesOf(found.warnings)]).toEqual([[first], codes]);
  });

  test("are never chosen unasked", async () => {
    expect(cellsOf(await read(book([["a"], [3]])))).toEqual([["3"]]);
    await expect(read(book([]))).rejects.toThrow(/only on hidden sheets \("Macro", "Old"\).*--sheet/);
  });
});
