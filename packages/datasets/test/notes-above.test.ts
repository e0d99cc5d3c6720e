import { expect, test } from "vitest";
import { parseTable } from "../src/index.js";
import { codesOf, csv, refusal } from "./support.js";
import { workbook } from "./workbook.js";

const NOTES = [
  '"Source","Census",\n\n',
  '"Data Source","Indicators",\n\n"Last Updated Date","2024-06-28",\n\n',
  '\n"Population, by region"\n"Source","Census",\n"Year",2021,\n\n\n',
  '"Source","Census","Table 4","Persons","2021","Final"\n\n',
];
const TABLES = [
  ["region,count", "North,12", "South,7", "West,"],
  ["region,kind,count", "North,a,12", "South,b,7", "West,a,3"],
  ["Country,Code,1960,1961,1962", "Aruba,ABW,1.5,,2", "Chad,TCD,3,4,", "Peru,PER,5,6,7"],
  ["Country,2020,2021", "Aruba,1.5,2", "Chad,3,4", "Peru,5,6"],
  ["day,x1,x2,y", "2024-01-01,1,2,3", "2024-01-02,4,5,6", "2024-01-03,7,8,9"],
];
const LAYOUTS = {
  commas: (text) => text,
  "a last comma on each row": (text) => text.replace(/(?<=[^,\n])\n/g, ",\n"),
  semicolons: (text) => text.replace(/,(?! )/g, ";"),
};

test.each(Object.keys(LAYOUTS))("notes above the header are left out, with %s", (layout) => {
  for (const notes of NOTES)
    for (const lines of TABLES) {
      const text = LAYOUTS[layout](`${notes}${lines.join("\n")}\n`);
      const { columns, rows, warnings } = csv(text);
      expect([columns.join(), rows, codesOf(warnings)], text).toEqual([lines[0], 3, ["LINES_ABOVE_HEADER"]]);
    }
});

test.each(TABLES.slice(1))("no blank line is needed above %s", (...lines) => {
  expect(csv(`"Source","Census",\n${lines.join("\n")}`).columns.join()).toBe(lines[0]);
});

test("a sheet may have them too", async () => {
  const rows = [["Source", "Census"], [], ["Country", 2020, 2021], ["Chad", 1, 2], ["Peru", 3, 4]];
  expect((await parseTable(workbook({ One: rows }), "a.xlsx")).columns).toEqual(["Country", "2020", "2021"]);
});

test.each([
  "name,score\n\nbob,absent\nann,3\neve,4",
  "source,count\nweb,3\n\nmail,unknown\nshop,1\nfair,2",
  "source,target\n\na,b\nc,d\ne,f",
  "name,town\n\nann,Lyon,\nbob,Bern,\neve,Graz,",
  "source,count\n\nweb,unknown\n\nmail,1\n\nshop,2",
  ",name,town\n\nx,ann,Lyon\ny,bob,Bern\nz,eve,Graz",
  "name,town,\n\nann,Lyon\nbob,Bern\neve,Graz",
])("the first line of %j stays the header", (text) => {
  expect(codesOf(csv(text).warnings)).not.toContain("LINES_ABOVE_HEADER");
});

test("a header that is too short or too long is still refused", () => {
  for (const text of ["a,b\n\nx,1,2\ny,3,4", "a,b,c\nx,y\n1,2"])
    expect(refusal(() => csv(text))).toMatch(/^RAGGED_ROW/);
});
