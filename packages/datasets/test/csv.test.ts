import { gzipSync } from "node:zlib";
import { isInputError } from "@shiftwise/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitEncoder, formatCsv, LIMITS, parseCsv } from "../src/index.js";
import { cellsOf, codesOf, csv, encoded, refusal } from "./support.js";

const CLEAN = "town,mass,count\nZürich,1250.5,3\nLyon,-2.25,4\nZürich,7,8\n";
const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

describe("a file as people save it", () => {
  test.each([
    ["a byte-order mark", `\ufeff${CLEAN}`],
    ["Windows line ends", CLEAN.replaceAll("\n", "\r\n")],
    ["old Mac line ends", CLEAN.replaceAll("\n", "\r")],
    ["mixed line ends", CLEAN.replace("\n", "\r\n")],
    ["no last line end", CLEAN.trimEnd()],
    ["tabs", CLEAN.replaceAll(",", "\t")],
    ["bars", CLEAN.replaceAll(",", "|")],
    ["semicolons and decimal commas", CLEAN.replaceAll(",", ";").replaceAll(".", ",")],
    ["a line that names the separator", `sep=:\n${CLEAN.replaceAll(",", ":")}`],
    ["thousands commas", CLEAN.replace("1250.5", '"1,250.5"')],
    ["spaces around quoted cells", CLEAN.replace("1250.5", '  "1,250.5" ').replace(",8\n", ', "8" ')],
    ["empty rows", `\n${CLEAN.replace("3\n", "3\n  \n,,\n")}\n,,\n`],
    ["trailing empty columns", CLEAN.replaceAll("\n", ",,\n")],
    ["a trailing separator below the header only", CLEAN.replace(/(\d)\n/g, "$1,\n")],
    ["a leading empty column", CLEAN.replace(/^(?=.)/gm, ",")],
    ["a title", `Survey\n${CLEAN}`],
    ["a padded title and export details", `Survey,,\nExported:,2024-01-31,\n,,\n${CLEAN}`],
    ["another case and decomposed accents", CLEAN.replace("Zürich", "ZU\u0308RICH")],
  ])("%s", (_, text) => {
    const table = parseCsv(bytesOf(text));
    expect(table.columns).toEqual(["town", "mass", "count"]);
    expect(encoded(table)).toEqual(encoded(csv(CLEAN)));
  });

  test.each([-1, 0, 1])("gzip whose first member ends %i bytes from the end of a 32 KiB piece", (offset) => {
    const stored = (text) => gzipSync(text, { level: 0 });
    const text = `a,b\n${"12,345\n".repeat(6000)}`;
    const split = 32_768 + offset - stored("").length;
    const first = stored(text.slice(0, split));
    expect(first).toHaveLength(32_768 + offset);
    expect(cellsOf(parseCsv(Buffer.concat([first, stored(text.slice(split))])))).toEqual(cellsOf(csv(text)));
  });

  test("gzip, in one member or several", () => {
    const joined = Buffer.concat([gzipSync(CLEAN.slice(0, 20)), gzipSync(CLEAN.slice(20))]);
    for (const bytes of [gzipSync(CLEAN), joined]) expect(cellsOf(parseCsv(bytes))).toEqual(cellsOf(csv(CLEAN)));
  });

  test("another encoding, once it is named", () => {
    const bytes = Buffer.from(CLEAN, "utf16le");
    expect(refusal(() => parseCsv(bytes))).toContain("--encoding");
    expect(refusal(() => parseCsv(Buffer.from(CLEAN, "latin1")))).toMatch(/BAD_ENCODING.*--encoding/);
    expect(cellsOf(parseCsv(bytes, { encoding: "utf-16le" }))).toEqual(cellsOf(csv(CLEAN)));
  });

  test("rows keep the line on which they start", () => {
    expect([...csv('Title\n\na,b\n"x\ny",1\n\nz,2\n').lines]).toEqual([4, 7]);
  });

  test("what is skipped or assumed is reported", () => {
    expect(csv(CLEAN).warnings).toEqual([]);
    expect(codesOf(csv(`Survey\n${CLEAN}`).warnings)).toEqual(["LINES_ABOVE_HEADER"]);
    expect(codesOf(csv("1,2\n3,4").warnings)).toEqual(["NUMERIC_HEADER"]);
    expect(codesOf(csv("a,b,c\n-,,-\n3,4,5").warnings)).toEqual(["ROW_OF_DASHES"]);
    const indexed = csv(",a\nx,y\nz,w");
    expect([indexed.columns, codesOf(indexed.warnings)]).toEqual([["column 1", "a"], ["UNNAMED_COLUMN"]]);
  });

  test("one column is not split at a character that a few cells hold", () => {
    expect(cellsOf(csv("note\na;b\nc\nd"))).toEqual([["a;b", "c", "d"]]);
  });
});

describe("a bad file", () => {
  test.each([
    ["", /EMPTY_TABLE: a.csv is empty/],
    [" \n,,\n", /EMPTY_TABLE: a.csv is empty/],
    ["a,b\n", /EMPTY_TABLE: a.csv has a header/],
    ["a,b\n1,2\n3\n4,5", /RAGGED_ROW: a.csv, line 3: this row has 1 cell/],
    ["a,b\n1,2\n\n3,4,5", /RAGGED_ROW: a.csv, line 4: this row has 3 cells/],
    ["a,b\nx,y,z\nx,y,z", /RAGGED_ROW: a.csv, line 2/],
    ["a,b,\n1,2,\n3,4,5", /RAGGED_ROW: a.csv, line 3/],
    ["a\n1,5\n2,5", /RAGGED_ROW.*--delimiter/],
    ["a,b\n1,2\n\ufeffA,b\n3,4", /REPEATED_HEADER: a.csv, line 3/],
    ["a,b, a\n1,2,3", /DUPLICATE_COLUMN.*columns 1 and 3/],
    ['a,b\n1,2\n3,"x\n4,5', /BAD_QUOTE: a.csv, line 3.*never closed/],
    ['a,b\n"x"y,2\n"z",5', /BAD_QUOTE: a.csv, line 2/],
    ["a,b\n1,\0", /BINARY_FILE: a.csv, line 2/],
    ["a,b\nx,1\ny,2.5\nTotal,3.5", /TOTALS_ROW: a.csv, line 4/],
  ])("%j", (text, message) => expect(refusal(() => csv(text))).toMatch(message));

  test("a spreadsheet's count of days is not taken for a date", () => {
    const encoder = fitEncoder(csv("day\n2024-01-31\n2024-02-01"), ["day"]);
    expect(refusal(() => encoder.encode(csv("day\n45322")))).toMatch(/BAD_CELL.*line 2.*format the column as dates/);
  });

  test("a category named Total is not a row of totals", () => {
    expect(csv("a,b\nx,1\ny,2\nTotal,7").rows).toBe(3);
  });

  test("gzip with anything but a member after a member", () => {
    const [first, second] = [gzipSync(CLEAN.slice(0, 20)), gzipSync(CLEAN.slice(20))];
    for (const rest of [second.subarray(0, 1), second.subarray(1), Buffer.from(second).fill(0, 0, 1)])
      expect(refusal(() => parseCsv(Buffer.concat([first, rest])))).toMatch(/^DAMAGED_FILE/);
  });

  test("gzip that is cut off anywhere, or has a wrong byte", () => {
    const whole = gzipSync(CLEAN, { level: 0 });
    for (let length = 2; length < whole.length; length++)
      expect(refusal(() => parseCsv(whole.subarray(0, length)))).toMatch(/^DAMAGED_FILE/);
    whole[whole.indexOf("1250")] = "9".charCodeAt(0);
    expect(refusal(() => parseCsv(whole))).toMatch(/^DAMAGED_FILE/);
  });

  test("past a limit", () => {
    const header = Array.from({ length: LIMITS.columns + 1 }, (_, index) => `c${index}`).join();
    expect(refusal(() => csv(`${header}\n${header}`))).toMatch(/TOO_LARGE.*10,000 columns/);
    expect(refusal(() => csv(",".repeat(LIMITS.lineLength + 1)))).toMatch(/TOO_LARGE.*one line/);
    expect(refusal(() => parseCsv(new Uint8Array(LIMITS.bytes + 1)))).toMatch(/TOO_LARGE.*bytes/);
  });

  test.each([{ delimiter: '"' }, { delimiter: "" }, { decimal: ";" }, { dateFormat: "x" }, { encoding: "klingon" }])(
    "bad option %j",
    (options) => expect(refusal(() => parseCsv(bytesOf(CLEAN), options as object))).toMatch(/^BAD_OPTION/),
  );

  test("any text gives finite features or an InputError", () => {
    const pieces = fc.constantFrom(...'a b , , ; \n \n " 1 25 .5 - e9 NA yes % 1/2/2020'.split(" "), " ");
    const property = fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), (parts) => {
      try {
        const table = csv(parts.join(""));
        return fitEncoder(table, table.columns).encode(table).x.data.every(Number.isFinite);
      } catch (error) {
        return isInputError(error);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe("formatCsv", () => {
  test.each(["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "-1e3*A1"])("disarms %j", (text) => {
    expect(formatCsv([text], [[text]]).replaceAll('"', "")).toBe(`'${text}\n'${text}\n`);
  });

  test("leaves numbers and ordinary labels", () => {
    const row = [-3.5, -Infinity, "-3.5", "+1e-7", "-Infinity", "-", "<=50K", "01"];
    const lines = formatCsv([..."abcdefgh"], [row]).split("\n");
    expect(lines[1]).toBe("-3.5,-Infinity,-3.5,+1e-7,-Infinity,-,<=50K,01");
  });

  test("refuses a ragged row", () => expect(refusal(() => formatCsv(["a"], [[1, 2]]))).toMatch(/^RAGGED_ROW/));

  test("what it writes reads back the same", () => {
    const cell = fc.string({ unit: fc.constantFrom(...'xé ,;|"\n\t') }).map((text) => text.trim());
    const property = fc.property(fc.array(fc.tuple(cell, cell, fc.nat()), { minLength: 1 }), (rows) => {
      const columns = [0, 1, 2].map((index) => rows.map((row) => String(row[index])));
      expect(cellsOf(csv(formatCsv(["a", "b", "c"], rows)))).toEqual(columns);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
