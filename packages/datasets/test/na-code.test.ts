import { expect, test } from "vitest";
import {
  fitEncoder,
  fitLabels,
  groupCells,
  inspectTable,
  matchCells,
  parseTable,
  restoreEncoder,
  restoreLabels,
  tableFromRecords,
} from "../src/index.js";
import { readInChunks } from "../src/read/chunks.js";
import { inMemory } from "../src/read/source.js";
import { columnOf, csv } from "./support.js";

const missingIn = (table): number => inspectTable(table).columns.find(({ name }) => name === "v").missing;

test.each([
  [["US", "NA", "DE", ""], 1],
  [["EU", "NA", "AS", "APAC", "N/A", ""], 2],
  [["EU", "NA", "APAC", "LATAM", ""], 1],
  [["YES", "NA", "NO", "MAYBE", ""], 2],
  [["Cl", "Na", "Mg", ""], 1],
  [["US", "NA", "DE"], 1],
  [["red", "NA", "blue", ""], 2],
  [["no", "NA", "si", ""], 2],
  [["12", "NA", "13", ""], 2],
])("%j has %d missing", (cells, count) => expect(missingIn(columnOf(cells))).toBe(count));

test("the blank may be in another column, of any format", async () => {
  const records = [{ v: "US" }, { v: "NA", w: 1 }];
  const json = await parseTable(Buffer.from(JSON.stringify(records)), "a.json");
  expect([csv("v,w\nUS,\nNA,1"), json, tableFromRecords(records)].map(missingIn)).toEqual([0, 0, 0]);
  expect(missingIn(csv("v,,w\nUS,,2\nNA,,1"))).toBe(1);
});

test("--missing NA overrules it", () => expect(missingIn(columnOf(["US", "NA", ""], { missing: ["NA"] }))).toBe(2));

test("a model keeps what NA meant in training", () => {
  const saved = (cells) => restoreEncoder(fitEncoder(columnOf(cells), ["v"]).spec);
  const [code, gap] = [saved(["US", "NA", ""]), saved(["US", "DE", "NA"])];
  expect([...code.encode(columnOf(["NA"])).x.data]).toEqual([1, 0, 0]);
  expect([...matchCells(code.asTrained(columnOf(["NA"])), "v", { in: ["NA"] })]).toEqual([1]);
  expect([...gap.encode(columnOf(["NA", "US", ""])).x.data.slice(0, 3)]).toEqual([0, 0, 1]);
});

test("it is a class and a group too", async () => {
  const labels = restoreLabels(fitLabels(columnOf(["EU", "NA", ""]), "v").spec);
  expect([labels.classes, ...labels.encode(columnOf(["NA"]))]).toEqual([["EU", "NA"], 1]);
  const file = inMemory(Buffer.from("v,w\nNA,1\nNA,1\nEU,\n"));
  const [known, ids] = [new Map(), []];
  for await (const chunk of (await readInChunks(file, "a.csv", {}, { rows: 2, cells: Infinity })).chunks())
    ids.push(...groupCells(chunk, "v", known).ids);
  expect(ids).toEqual([0, 0, 1]);
});
