import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { isInputError } from "@shiftwise/core";
import fc from "fast-check";
import { zipSync } from "fflate";
import { ByteWriter, parquetWriteBuffer } from "hyparquet-writer";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { parquetMetadata } from "hyparquet";
import { describe, expect, test } from "vitest";
import { formatCsv, formatJsonLines, inspectTable, LIMITS, parseTable, textColumn } from "../src/index.js";
import { cellsOf, codesOf, csv, encoded } from "./support.js";
import { workbook } from "./workbook.js";

const fixture = (name: string) => readFileSync(join(import.meta.dirname, "fixtures", name));
const read = (name: string, contents, options = {}) => parseTable(Buffer.from(contents), name, options);
const refusal = (name: string, contents, options = {}) =>
  read(name, contents, options)
    .then(inspectTable)
    .then(
      () => "accepted",
      (error) => (isInputError(error) ? `${error.code}: ${error.message}` : Promise.reject(error)),
    );
const parquet = (columnData) => new Uint8Array(parquetWriteBuffer({ columnData }));

describe("files from openpyxl and pyarrow", () => {
  const clean = csv(`town,mass,share,price,count,wet,day,__proto__
Zürich,1250.5,0.1,1.1,3,true,2024-01-31,2024-01-31T12:30:00.000Z
Lyon,-2.25,0.25,20.35,4,false,2024-02-01,2024-02-01T00:00:01.000Z
,1.234,,3,8,,,2024-02-01T23:59:00.000Z
Zürich,,0.7,,0,true,1999-12-02,`);

  test.each(["towns.xlsx", "towns.parquet"])("%s holds the cells of the CSV, under any name", async (name) => {
    const bytes = fixture(name);
    for (const table of [await read(name, bytes), await read("-", bytes), await read("a.gz", gzipSync(bytes))])
      expect([table.columns, cellsOf(table)]).toEqual([clean.columns, cellsOf(clean)]);
  });

  test.each(["towns.xlsx", "towns.parquet"])("--decimal leaves the stored numbers of %s alone", async (name) => {
    expect(encoded(await read(name, fixture(name), { decimal: "," }))).toEqual(encoded(clean));
  });

  test("a workbook's rows keep their numbers, and what is left out is reported", async () => {
    const table = await read("a.xlsx", fixture("towns.xlsx"));
    expect([table.lineUnit, ...table.lines]).toEqual(["row", 4, 5, 6, 7]);
    expect(codesOf(table.warnings)).toEqual(["OTHER_SHEETS", "LINES_ABOVE_HEADER"]);
  });

  test.each(["towns.xlsx", "towns.parquet"])("%s, cut or with a wrong byte, never crashes", async (name) => {
    const bytes = fixture(name);
    const place = fc.nat(bytes.length - 1);
    const property = fc.asyncProperty(place, fc.integer({ min: 1, max: 255 }), async (at, flipped) => {
      expect(await refusal(name, bytes.subarray(0, at))).toMatch(/^DAMAGED_FILE/);
      const changed = Buffer.from(bytes);
      changed[at] ^= flipped;
      expect(await refusal(name, changed)).toMatch(/^(accepted|[A-Z_]+: towns)/);
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });
});

describe("xlsx", () => {
  const table = (value) => [
    ["a", "b"],
    [value, 2],
  ];
  const two = workbook({ North: table(1), South: table(5) });

  test("two tables need --sheet, by name or number", async () => {
    expect(await refusal("a.xlsx", two)).toMatch(/AMBIGUOUS_SHEET.*"North", "South".*--sheet/);
    expect(await refusal("a.xlsx", two, { sheet: "East" })).toMatch(/MISSING_SHEET.*"North", "South"/);
    for (const sheet of ["south ", "2", 2]) expect(cellsOf(await read("a.xlsx", two, { sheet }))[0]).toEqual(["5"]);
  });

  test("a formula gives its saved value, and one that failed is missing, with a warning", async () => {
    const rows = ['t="str"><v>a</v>', "><f>1+1</f><v>2</v>", 't="e"><f>1/0</f><v>#DIV/0!</v>'].map(
      (cell, at) => `<row r="${at + 1}"><c r="A${at + 1}" ${cell}</c><c r="B${at + 1}"><v>${at}</v></c></row>`,
    );
    const sheet = await read("a.xlsx", workbook({ One: rows.join("") }));
    expect([cellsOf(sheet)[0], codesOf(sheet.warnings)]).toEqual([["2", ""], ["FAILED_FORMULA"]]);
  });

  test.each([
    ["><f>1+1</f><v />", ["UNSAVED_FORMULA"]],
    [' t="str"><f>""</f><v></v>', []],
  ])("a formula without a value: %s", async (cell, codes) => {
    const row = (at, first) => `<row r="${at}"><c r="A${at}"${first}</c><c r="B${at}"><v>${at}</v></c></row>`;
    const sheet = await read("a.xlsx", workbook({ One: row(1, ' t="inlineStr"><is><t>a</t></is>') + row(2, cell) }));
    expect([cellsOf(sheet)[0], codesOf(sheet.warnings)]).toEqual([[""], codes]);
  });

  test("one column's decimal commas settle the text in another", async () => {
    const sheet = await read(
      "a.xlsx",
      workbook({
        One: [
          ["a", "b"],
          ["1.824", "2,5"],
        ],
      }),
    );
    expect(inspectTable(sheet).columns).toMatchObject([{ mean: 1824 }, { mean: 2.5 }]);
  });

  test("text with a decimal comma does not make thousands of a stored 1.234", async () => {
    const mixed = workbook({ One: [["a"], [1.234], ["2,5"], [3], [4]] });
    expect(await refusal("a.xlsx", mixed)).toMatch(/BAD_CELL: a.xlsx, row 3.*--decimal/);
    expect(inspectTable(await read("a.xlsx", mixed, { decimal: "," })).columns[0]).toMatchObject({
      min: 1.234,
      max: 4,
    });
  });

  test.each([
    [workbook({ One: [...table(1), [3, 4, "note"]] }), /RAGGED_ROW: a.xlsx, row 3/],
    [workbook({ One: [...table(1), ["a", "b"]] }), /REPEATED_HEADER: a.xlsx, row 3/],
    [workbook({ One: [] }), /EMPTY_TABLE/],
    [workbook({ One: '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>' }), /TOO_LARGE.*farthest cell/],
    [workbook({ One: '<row r="2000000000"/>' }), /TOO_LARGE.*rows/],
    [zipSync({ "a.csv": Uint8Array.of(97) }), /UNKNOWN_FORMAT.*Unzip/],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1), /UNKNOWN_FORMAT.*old xls/],
    ["a,b\n1,2", /DAMAGED_FILE/],
  ])("refusal %#", async (bytes, message) => expect(await refusal("a.xlsx", bytes)).toMatch(message));

  test("a sheet that states too great a size, or unpacks to more than it states", async () => {
    const stating = (size: number) => {
      const bytes = Buffer.from(workbook({ One: " ".repeat(1e6) }));
      bytes.writeUint32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
      return refusal("a.xlsx", bytes);
    };
    expect(await stating(LIMITS.bytes + 1)).toMatch(/TOO_LARGE.*unpacked/);
    expect(await stating(100)).toMatch(/DAMAGED_FILE/);
  });
});

describe("Parquet", () => {
  function restated(change) {
    const bytes = parquet([{ name: "a", data: Array.from({ length: 500 }, (_, at) => at + 0.5) }]);
    const metadata = parquetMetadata(bytes.buffer);
    change(metadata.row_groups[0], metadata.row_groups[0].columns[0].meta_data);
    const writer = new ByteWriter();
    writer.appendBytes(bytes.subarray(0, -8 - metadata.metadata_length));
    writeMetadata(writer, metadata);
    return refusal("a.parquet", Buffer.concat([Buffer.from(writer.getBuffer()), Buffer.from("PAR1")]));
  }

  test("sizes past a limit, and sizes that lie", async () => {
    expect(await restated(() => {})).toBe("accepted");
    expect(await restated((group) => (group.num_rows = 10n ** 9n))).toMatch(/TOO_LARGE.*rows/);
    expect(await restated((group) => (group.num_rows = 600n))).toMatch(/DAMAGED_FILE/);
    expect(await restated((_, column) => (column.num_values = 10n ** 9n))).toMatch(/TOO_LARGE.*cells/);
    expect(await restated((_, column) => (column.total_compressed_size = 10n))).toMatch(/DAMAGED_FILE.*sizes/);
  });

  test("a page that lacks its size, or states one past the limit", async () => {
    const bytes = Buffer.from(fixture("towns.parquet"));
    // The first page's header follows "PAR1": its type and two sizes, each a tag and here one byte.
    const huge = Buffer.concat([bytes.subarray(0, 7), Uint8Array.of(0xfe, 0xff, 0xff, 0xff, 0x07), bytes.subarray(8)]);
    expect(await refusal("a.parquet", huge)).toMatch(/TOO_LARGE|DAMAGED_FILE/);
    bytes[8] ^= 0x41;
    expect(await refusal("a.parquet", bytes)).toMatch(/DAMAGED_FILE/);
  });

  test("a group of rows that is read in parts", async () => {
    const data = Array.from({ length: 700 }, (_, at) => (at % 7 === 0 ? null : at));
    const wide = Array.from({ length: 250 }, (_, at) => ({
      name: `c${at}`,
      type: "INT32",
      data: at < 2 ? data : data.map(() => null),
    }));
    const table = await read("a.parquet", parquetWriteBuffer({ columnData: wide, rowGroupSize: 2000, pageSize: 512 }));
    expect(textColumn(table, "c1")).toEqual(data.map((value) => String(value ?? "")));
  });

  test("a long identifier keeps its digits", async () => {
    const bytes = parquet([{ name: "id", data: [9007199254740993n], type: "INT64" }]);
    expect(cellsOf(await read("a.parquet", bytes))).toEqual([["9007199254740993"]]);
  });
});

describe("JSON", () => {
  test.each([
    ["a.json", '[{"a": 1.5, "b": "x"}, {"b": "y", "a": null}]'],
    ["a.JSON", '\ufeff[\r\n {\r\n "a": "1.5",\r\n "b": " x"\r\n },\r\n {"B ": "y"},\r\n]'],
    ["a.jsonl", '{"a": 1.5, "b": "x"}\n\n{"a": NaN, "b": "y"}'],
    ["a.json", '{"a": 1.5, "b": "x"}\n{"b": "y"}\n'],
    ["standard input", ' [ {"a": 1.5, "b": "x"}, {"b": "y"}]'],
    ["a.json", '{"count": 2, "tags": ["t"], "items": [{"a": 1.5, "b": "x"}, {"b": "y"}]}'],
    ["a.json", '{"a": [1.5, null], "b": ["x", "y"]}'],
    ["a.json", '{"a": {"0": 1.5, "1": null}, "b": {"0": "x", "1": "y"}}'],
    ["a.json", '{"columns": ["a", "b"], "index": [0, 1], "data": [[1.5, "x"], [null, "y"]]}'],
    ["a.json", '[["a", "b"], [1.5, "x"], [null, "y"]]'],
  ])("%s: %s", async (name, text) => {
    for (const table of [await read(name, text), await read(`${name}.gz`, gzipSync(text))])
      expect([table.columns, ...cellsOf(table)]).toEqual([
        ["a", "b"],
        ["1.5", ""],
        ["x", "y"],
      ]);
  });

  test("odd names, long identifiers and nested values", async () => {
    const table = await read("a.jsonl", '{"__proto__": 12345678901234567890, "t": "NaN }\\"", "T": [1, {"c": 2}]}');
    expect(table.columns).toEqual(["__proto__", "t", "T"]);
    expect(cellsOf(table).flat()).toEqual(["12345678901234567890", 'NaN }"', '[1,{"c":2}]']);
    expect(codesOf(table.warnings)).toEqual(["NESTED_COLUMN"]);
  });

  test.each([
    ["", /EMPTY_TABLE/],
    ["[{}]", /EMPTY_TABLE/],
    ["[1, 2]", /BAD_JSON: a.json, line 1/],
    ['{"a": 1}\n{"a": 2\n{"a": 3}', /BAD_JSON: a.json, line 2.*never ends/],
    ['{"a": 1}\n\n{"a": x}', /BAD_JSON: a.json, line 3/],
    ['[{"a": 1},\n{"a": 2}', /BAD_JSON.*ends before/],
    ['[{"a": 1}]\n[{"a": 2}]', /BAD_JSON: a.json, line 2/],
    ['[{"a": 1}, [2]]', /BAD_RECORD: a.json, record 2/],
    ['{"a": [1, 2], "b": [3]}', /RAGGED_ROW.*"b"/],
    ['{"a": [{"x": 1}], "b": [{"x": 2}]}', /BAD_RECORD.*several lists/],
    ['{"a": 1}\n{"a": 2}\n\n{"a": "ten"}\n', /BAD_CELL: a.json, line 4/],
    ['{"a": 1}\n{"a": Infinity}', /ABSURD_VALUE: a.json, line 2/],
    ["[".repeat(500), /BAD_JSON.*deep/],
  ])("refuses %j", async (text, message) => expect(await refusal("a.json", text)).toMatch(message));

  test("any text is a table or an InputError", async () => {
    const pieces = fc.constantFrom(
      ...'{ } [ ] , , : : "a" "A" "columns" "data" " \\ 1 1.5 null NaN {"a":1} [1] \n'.split(" "),
    );
    const property = fc.asyncProperty(fc.array(pieces, { maxLength: 12 }), async (parts) => {
      expect(await refusal("a.json", parts.join(""))).toMatch(/^(accepted|[A-Z_]+: a.json)/);
    });
    await fc.assert(property, { seed: 4, numRuns: 500 });
  });

  test("JSON Lines that we write keeps the order of columns, and infinite ends", () => {
    expect(formatJsonLines(["__proto__", "2020", "set"], [["=1", -Infinity, ["a"]]])).toBe(
      '{"__proto__":"=1","2020":"-Infinity","set":["a"]}\n',
    );
  });
});

test("a table gives the same cells in every format", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'xé😀 ,;"{]\\<&') }).map((cell) => `x${cell}`.trim());
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const row = fc.tuple(text, fc.option(number), fc.option(fc.boolean()));
  const names = ["constructor", "mass in kg", "wet"];
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
    const texts = rows.map((cells) => cells.map((cell) => String(cell ?? "")));
    const types = ["STRING", "DOUBLE", "BOOLEAN"];
    const files = {
      "a.csv": formatCsv(names, texts),
      "a.json": JSON.stringify(
        rows.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]]))),
        null,
        1,
      ),
      "a.ndjson.gz": gzipSync(formatJsonLines(names, rows)),
      "a.xlsx": workbook({ One: [names, ...rows] }),
      "a.parquet": parquet(names.map((name, at) => ({ name, type: types[at], data: rows.map((cells) => cells[at]) }))),
    };
    for (const [name, contents] of Object.entries(files))
      expect(cellsOf(await read(name, contents)), name).toEqual(names.map((_, at) => texts.map((cells) => cells[at])));
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test("without a header, the first row is data", async () => {
  const files = {
    "a.txt": "1.5,x,\n2,y,\n",
    "a.xlsx": workbook({
      One: [
        [1.5, "x"],
        [2, "y"],
      ],
    }),
  };
  for (const [name, contents] of Object.entries(files)) {
    const table = await read(name, contents, { header: false });
    expect([table.columns, table.warnings, ...cellsOf(table)]).toEqual([
      ["column 1", "column 2"],
      [],
      ["1.5", "2"],
      ["x", "y"],
    ]);
    expect((await read(name, contents)).warnings[0].message).toContain("--no-header");
  }
});

test("gzip that unpacks past the limit is refused before any row is read", async () => {
  const member = gzipSync(Buffer.alloc(2 ** 20, "1\n"));
  const limit = LIMITS.bytes;
  // Unpacking up to the real limit would take seconds.
  Object.assign(LIMITS, { bytes: 2 ** 21 });
  const message = await refusal("a.csv.gz", Buffer.concat([member, member, member]));
  Object.assign(LIMITS, { bytes: limit });
  expect(message).toMatch(/TOO_LARGE: a.csv.gz, unpacked/);
});

test("inspectTable gives each column's type, gaps and figures", () => {
  const text =
    " Flag ,code,when,ok,town,none\n0,-999,31/01/2024,yes,Lyon,\n1,3,01/02/2024,No,lyon,NA\n1,6,,yes,Bern,\n";
  expect(inspectTable(csv(text)).columns).toEqual([
    { name: "Flag", type: "number", missing: 0, mean: 2 / 3, min: 0, max: 1 },
    { name: "code", type: "number", missing: 0, mean: -330, min: -999, max: 6 },
    { name: "when", type: "date", missing: 1, min: "2024-01-31", max: "2024-02-01" },
    { name: "ok", type: "boolean", missing: 0, trueShare: 2 / 3 },
    { name: "town", type: "category", missing: 0, distinct: 2, commonest: ["Lyon", "Bern"] },
    { name: "none", type: "empty", missing: 3 },
  ]);
  expect(inspectTable(csv(text, { missing: ["-999"] })).columns[1]).toMatchObject({ missing: 1, mean: 4.5 });
});
