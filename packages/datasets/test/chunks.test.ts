import { gzipSync } from "node:zlib";
import { isInputError, toRows } from "@shiftwise/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitEncoder, groupCells, matchCells, parseCsv, parseTable, type Table } from "../src/index.js";
import { readInChunks } from "../src/read/chunks.js";
import { JsonValues } from "../src/read/json-values.js";
import { inMemory } from "../src/read/source.js";
import { cellsOf, csv } from "./support.js";

async function chunksOf(name: string, contents, rows = 2): Promise<Table[]> {
  const table = await readInChunks(inMemory(Buffer.from(contents)), name, {}, { rows, cells: Infinity });
  const chunks = [];
  for await (const chunk of table.chunks()) chunks.push(chunk);
  return chunks;
}

const outcome = (job) => job().catch((error) => (isInputError(error) ? "refused" : Promise.reject(error)));

test("chunks are encoded, warned of and refused as the whole table is", async () => {
  const encoder = fitEncoder(csv("n,d,c\n1,2024-01-01,a\n2,2024-03-01,b\n"), ["n", "d", "c"]);
  const pools = (...lists: string[][]) => fc.constantFrom(...lists);
  const numbers = pools(
    ["1.234", "7", "", "2,5"],
    ["1,234", "7", "2.5"],
    ["1.234", "1.234,5"],
    ["1.234", "3", "NA"],
    ["1,5", "1.5", "2"],
  );
  const dates = pools(
    ["01/02/2024", "13/02/2024", ""],
    ["01/02/2024", "02/13/2024", "2024-05-06"],
    ["03/03/24", "31/01/24"],
  );
  const rows = fc.tuple(numbers, dates).chain(([n, d]) =>
    fc.array(fc.tuple(fc.constantFrom(...n), fc.constantFrom(...d), fc.constantFrom("a", "B", "x", "y", "")), {
      minLength: 3,
    }),
  );
  let accepted = 0;
  const property = fc.asyncProperty(rows, fc.constantFrom(";", "\t"), async (cells, delimiter) => {
    const text = [["n", "d", "c"], ...cells].map((row) => row.join(delimiter)).join("\n");
    const encode = (tables: Table[], own) => {
      const results = tables.map((table) => own.encode(table));
      return [results.flatMap(({ x }) => toRows(x)), results.at(-1).warnings];
    };
    const whole = await outcome(async () => encode([csv(text)], encoder));
    expect(await outcome(async () => encode(await chunksOf("a.csv", text), encoder.forChunks()))).toEqual(whole);
    accepted += Number(whole !== "refused");
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
  expect(accepted).toBeGreaterThan(100);
});

test("a chunk of categories that are all numbers is still categories", async () => {
  const chunks = await chunksOf("a.csv", "doors\n2\n4\n5+\n2\n5+\n5+\n");
  const known = new Map();
  expect(chunks.flatMap((chunk) => [...matchCells(chunk, "doors", { in: ["5+"] })])).toEqual([0, 0, 1, 0, 1, 1]);
  expect(chunks.flatMap((chunk) => [...groupCells(chunk, "doors", known).ids])).toEqual([0, 1, 2, 0, 2, 2]);
});

test("every chunk has the columns that only later rows show", async () => {
  const records = await chunksOf("a.jsonl", '{"a":1}\n{"a":2}\n{"a":3}\n{"b":4}');
  expect(records.map(cellsOf)).toEqual([
    [
      ["1", "2"],
      ["", ""],
    ],
    [
      ["3", ""],
      ["", "4"],
    ],
  ]);
  expect((await chunksOf("a.csv", ",a\n,1\n,2\nx,3"))[0].columns).toEqual(["column 1", "a"]);
});

test("a fault at the end is found before any chunk is given", async () => {
  const open = (text: string) => readInChunks(inMemory(Buffer.from(text)), "a.csv", {}, { rows: 2, cells: Infinity });
  await expect(open("a,b\nx,1\ny,2\nz,3\nw,4\nTotal,10")).rejects.toMatchObject({ code: "TOTALS_ROW" });
  await expect(open("a,b\nx,1\ny,2\nz,3\nw")).rejects.toMatchObject({ code: "RAGGED_ROW" });
});

test("a long file gives the same rows and lines wherever its pieces end", async () => {
  // The rows' length is odd, so the ends of pieces fall all over them: in letters, line ends and quoted cells.
  const rows = ' "é😀\r\n""b"", ""c""\r\n",1\r\n\r\n\r\nxy,2\r\n';
  const text = `a,b\r\n${`${"x".repeat(999)},0\r\n`.repeat(1000)}${rows.repeat(25_000)}`;
  const whole = parseCsv(text);
  const pieces = await parseTable(Buffer.from(text), "a.csv");
  const zipped = await parseTable(
    Buffer.concat([gzipSync(text.slice(0, 9999)), gzipSync(text.slice(9999), { level: 0 })]),
    "a.gz",
  );
  const digest = ({ cells, lines }: Table) =>
    [...cells.map((packed) => packed.text + packed.ends.join()), lines.join()].join();
  expect([whole.rows, digest(pieces) === digest(whole), digest(zipped) === digest(whole)]).toEqual([
    51_000,
    true,
    true,
  ]);
  await expect(parseTable(Buffer.from(`${text}"x,1\n2,3`), "a.csv")).rejects.toThrow(/line 151002.*never closed/);
});

test("JSON gives the same records wherever its pieces end", () => {
  const records = fc.array(fc.dictionary(fc.string(), fc.oneof(fc.string(), fc.array(fc.string()), fc.nat())));
  const property = fc.property(records, fc.integer({ min: 1, max: 9 }), (given, step) => {
    const [text, found] = [JSON.stringify(given, null, 1), []];
    const values = new JsonValues("a.json", (value) => found.push(value));
    for (let at = 0; at < text.length; at += step) values.push(text.slice(at, at + step));
    values.end();
    expect(JSON.stringify(found)).toBe(JSON.stringify(given));
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});

test("a table that fits is read once, and a larger one again, with the same chunks", async () => {
  const file = inMemory(Buffer.from("a,b\n1,x\n2,y\n3,z\n4,x\n5,y\n"));
  async function readUnder(heldBytes: number) {
    let reads = 0;
    const counting = { size: file.size, read: (start, end) => (reads++, file.read(start, end)) };
    const table = await readInChunks(counting, "a.csv", {}, { rows: 2, cells: Infinity, heldBytes });
    const [before, chunks] = [reads, []];
    for await (const chunk of table.chunks()) chunks.push(chunk);
    return { chunks, isReadAgain: reads > before };
  }
  const held = await readUnder(1e6);
  expect([held.chunks.length, held.isReadAgain]).toEqual([3, false]);
  // Room for the first block alone.
  expect(await readUnder(200)).toEqual({ ...held, isReadAgain: true });
});

test.each([
  [".25", "."],
  [".125", "unknown"],
])("late numbers that end in %s count towards the decimal mark as early ones do", async (ending, decimal) => {
  const numbers = (count: number, end: string) => Array.from({ length: count }, (_, at) => `${1 + (at % 999)}${end}`);
  const cells = [...numbers(600, ".5"), ...numbers(1000, ",5"), ...numbers(2000, ending)];
  const [chunk] = await chunksOf("a.csv", `x;y\n${cells.map((cell) => `${cell};a\n`).join("")}`, 500);
  expect(chunk.notation.columns.x.decimal).toBe(decimal);
});
