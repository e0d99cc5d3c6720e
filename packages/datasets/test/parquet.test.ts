import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { fitEncoder, inspectTable, matchCells, parseTable, restoreEncoder, restoreLabels } from "../src/index.js";
import { cellsOf, csv, repeat } from "./support.js";

const fixture = (name: string) => readFileSync(join(import.meta.dirname, "fixtures", name));
const read = (bytes, options = {}) => parseTable(new Uint8Array(bytes), "a.parquet", options);

test("durations and times of day are seconds, in whatever unit they are stored", async () => {
  expect(cellsOf(await read(fixture("times.parquet")))).toEqual([
    ...repeat([["131400", "", "-5"]], 4),
    ...repeat([["45000", "", "1"]], 4),
    ["7", "8", "9"],
  ]);
});

test("a wrong byte in Arrow's schema is harmless or refused", async () => {
  const bytes = fixture("times.parquet");
  const start = bytes.indexOf("/////");
  for (let at = start; at < start + 200; at++) {
    const outcome = await read(bytes.with(at, "f".charCodeAt(0))).then(
      ({ rows }) => rows,
      ({ code }) => code,
    );
    expect([3, "DAMAGED_FILE"]).toContain(outcome);
  }
});

test("a time that has only the older annotation is seconds too", async () => {
  const schema = [
    { name: "root", num_children: 1 },
    { name: "t", type: "INT64", converted_type: "TIME_MICROS", repetition_type: "REQUIRED" },
  ];
  const table = await read(parquetWriteBuffer({ columnData: [{ name: "t", data: [1_234_000n] }], schema }));
  expect(inspectTable(table).columns[0]).toMatchObject({ mean: 1.234 });
});

test("a model of format 1 still gets the stored numbers, and a new one seconds", async () => {
  const table = await read(fixture("times.parquet"));
  const column = { type: "number", name: "wait_ms", flag: false, mean: 0, deviation: 1000, unit: "" };
  const former = restoreEncoder({ missing: [], columns: [column] });
  expect([...former.encode(former.asTrained(table)).x.data]).toEqual([131400, 0, -5]);
  expect([...matchCells(former.asTrained(table), "wait_ms", { min: "1e6" })]).toEqual([1, NaN, 0]);
  const labels = restoreLabels({ task: "regression", column: "start_us", missing: [], unit: "" });
  expect([...labels.encode(table)]).toEqual([45e9, NaN, 1e6]);
  const fresh = restoreEncoder(fitEncoder(csv("wait_ms\n-1\n1"), ["wait_ms"]).spec);
  expect([...fresh.encode(table).x.data]).toEqual([131400, 0, -5]);
});

test.each(["checked-1.parquet", "checked-2.parquet"])("a wrong bit in %s fails its checksum", async (name) => {
  const bytes = fixture(name);
  expect(cellsOf(await read(bytes))).toEqual([["1250.5", "", "2.25"]]);
  bytes[bytes.indexOf(Buffer.from(Float64Array.of(1250.5).buffer)) + 5] ^= 1;
  await expect(read(bytes)).rejects.toThrow(/a.parquet.*"mass" fails its checksum/);
});

test("a zstd page is unpacked no further than its stated size", async () => {
  // A frame of blocks that each repeat one byte 128 × 1024 times: 250 MB in all.
  const blocks = repeat([0x02, 0, 0x10, 0], 2000);
  const page = Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, ...blocks, 0x01, 0, 0]);
  const columnData = [{ name: "a", data: [0.5, 1.5], type: "DOUBLE" }];
  const bytes = parquetWriteBuffer({ columnData, codec: "ZSTD", compressors: { ZSTD: () => page } });
  await expect(read(bytes)).rejects.toMatchObject({
    code: "DAMAGED_FILE",
    message: expect.stringMatching(/length 0 /),
  });
});
