import { describe, expect, test } from "vitest";
import { fitEncoder, fitLabels, inspectTable, parseCsv, readSharedColumn } from "../src/index.js";
import { cellsOf, codesOf, columnOf, csv, refusal } from "./support.js";

const amounts = (cells, options?) => [
  ...fitLabels(columnOf(cells, options), "v", "regression").encode(columnOf(cells, options)),
];
const typeOf = (cells) => inspectTable(columnOf(cells)).columns[1].type;

describe("numbers", () => {
  test("--missing goes by the value under the column's decimal mark", () => {
    expect(amounts(["9.999", "1.234,5", "9,999"], { missing: ["9999"] })).toEqual([NaN, 1234.5, 9.999]);
    expect(amounts(["9,999", "1,234.5", "9.999"], { missing: ["9999"] })).toEqual([NaN, 1234.5, 9.999]);
    expect(amounts(["9.999", "1.234,5", "2"], { missing: ["9.999"] })).toEqual([NaN, 1234.5, 2]);
    expect(amounts(["-99,9", "-99.9", "1,5", "2"], { missing: ["-99.9"] })).toEqual([NaN, NaN, 1.5, 2]);
  });

  test("the accounting format", () => {
    expect(amounts([" $   1,234.00 ", " $ -   ", " $ (5.00)", "($6)"])).toEqual([1234, 0, -5, -6]);
    expect(amounts(["1.234,50  €", "-   €", "-5,00 €"])).toEqual([1234.5, 0, -5]);
  });

  test.each([
    ["2-door", "4-door"],
    ["5-Jan", "6-Jan"],
  ])("%s is no negative number", (...cells) => {
    expect(typeOf(cells)).toBe("category");
  });
});

describe("booleans", () => {
  test("letters join words, but not other letters", () => {
    expect([typeOf(["yes", "N", "Y", "FALSE"]), typeOf(["N", "T"])]).toEqual(["boolean", "category"]);
  });

  test("words serve where training had 0 and 1, and nowhere else", () => {
    const [digits, words] = [columnOf([0, 1, 1]), columnOf(["FALSE", "yes", "T"])];
    const encoder = fitEncoder(digits, ["v"]);
    expect(encoder.encode(words).x).toEqual(encoder.encode(digits).x);
    expect([...readSharedColumn([digits, words], "v").values[1]]).toEqual([0, 1, 1]);
    expect(refusal(() => encoder.encode(columnOf(["oops"])))).toMatch(/^BAD_CELL/);
    expect(refusal(() => fitEncoder(columnOf([0, 1, 2]), ["v"]).encode(words))).toMatch(/^BAD_CELL/);
  });

  test("a label's spellings are two classes", () => {
    const labels = fitLabels(columnOf(["Yes", "no", "Y", "false"]), "v");
    expect(labels.classes).toEqual(["no", "Yes"]);
    expect([...labels.encode(columnOf(["TRUE", "0", "y", "maybe"]))]).toEqual([1, 0, 1, -1]);
    expect(fitLabels(columnOf([0, 1]), "v").classIndex("True")).toBe(1);
  });

  test("other labels are not taken for booleans", () => {
    expect(fitLabels(columnOf(["F", "M"]), "v").classIndex("no")).toBeUndefined();
    expect(fitLabels(columnOf(["N", "T", "F"]), "v").classes).toHaveLength(3);
    expect(fitLabels(columnOf(["yes", "no", "none"]), "v").classes).toHaveLength(3);
  });
});

describe("layout", () => {
  test.each([
    ["Sales, north\nJan 3, 2024\nshop;price\na;1,5\nb;2,5", ["shop", "price"]],
    ["Sales, north\nshop;price, EUR\na;1,5\nb;2,5", ["shop", "price, EUR"]],
    ["Sales, north\nshop,price,count\na,1,5\nb,2,5", ["shop", "price", "count"]],
    ["id,tags\n1,a;b\n2,c;3\n3,d;e", ["id", "tags"]],
  ])("commas in a title: %j", (text, columns) => expect(csv(text).columns).toEqual(columns));

  test("a second header is found behind a byte-order mark and quotes", () => {
    expect(refusal(() => csv('\ufeff"a","b"\nx,y\n'.repeat(2)))).toMatch(/^REPEATED_HEADER.*line 3/);
  });

  test.each([
    ["a,b\nx,y\nB,a\ny,x", "REORDERED_HEADER", 3],
    ["a,b,c\n1,2,3\n1,234,5,\n4,5,6", "LONG_ROW", 3],
    ["1,5,red\n3,4,blue\n2,2,red", "NUMERIC_HEADER", 1],
  ])("%j is kept, and its doubtful line named", (text, code, line) => {
    expect(csv(text).warnings).toEqual([{ code, message: expect.stringContaining(`line ${line}:`) }]);
  });

  test.each(["a,b\n1,2,\n3,4,", "a,b\na,a\nb,b", "town,2020,2021\nLyon,1,2"])("%j raises no doubt", (text) => {
    expect(codesOf(csv(text).warnings)).toEqual([]);
  });

  test("a byte-order mark overrules --encoding", () => {
    const text = "\ufeffgröße,b\n1,é\n";
    for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le").swap16()]) {
      const table = parseCsv(bytes, { encoding: "windows-1252" });
      expect([table.columns[0], cellsOf(table)[1]]).toEqual(["größe", ["é"]]);
    }
  });
});
