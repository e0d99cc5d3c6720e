import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { isInputError, toAnyMatrix, toDense, toRows } from "@shiftwise/core";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseSvmlight } from "../src/arrays/svmlight.js";
import { loadAmazonReviews, readSvmlight } from "../src/node/index.js";

const read = (input, options?) => {
  const { x, y } = parseSvmlight(input, options);
  return { x: toRows(toDense(x)), y: [...y] };
};
const TEXT = "# made: by hand\n+1 0:2 2:-.5 # first\n\n-1\n0.25\tqid:7  1:1E2 \n";
const ROWS = {
  x: [
    [2, 0, -0.5],
    [0, 0, 0],
    [0, 100, 0],
  ],
  y: [1, -1, 0.25],
};

test.each([
  ["plain", TEXT],
  ["gzipped", gzipSync(TEXT)],
  ["from Windows", Buffer.from(`\ufeff${TEXT.trim().replaceAll("\n", "\r\n")}`)],
])("reads a file that is %s", (_, input) => expect(read(input)).toEqual(ROWS));

test("a comment in another encoding needs that encoding's name", () => {
  const bytes = Buffer.from(`# café\n${TEXT}`, "latin1");
  expect(() => read(bytes)).toThrow(/not UTF-8/);
  expect(read(bytes, { encoding: "windows-1252" })).toEqual(ROWS);
});

test("the width and the first index are the caller's to give", () => {
  expect(read("1 1:5 2:6").x).toEqual([[0, 5, 6]]);
  expect(read("1 1:5 2:6", { firstIndex: 1, cols: 4 }).x).toEqual([[5, 6, 0, 0]]);
});

test.each([
  ["0:1 2:1", {}, /the label is "0:1"/],
  ["1,2 3:1", {}, /the label is "1,2"/],
  ["1 3", {}, /"3" is not a pair/],
  ["1 -3:1", {}, /"-3:1" is not a pair/],
  ["1 3:", {}, /index 3 is ""/],
  ["1 3:0,5", {}, /index 3 is "0,5"/],
  ["1 3:0x10", {}, /index 3 is "0x10"/],
  ["1 3:nan", {}, /index 3 is "nan"/],
  ["1 3:1e999", {}, /beyond the limit/],
  ["1 3:1 3:2", {}, /index 3 follows 3/],
  ["1 3:1 2:2", {}, /index 2 follows 3/],
  ["1 0:1", { firstIndex: 1 }, /firstIndex is 1/],
  ["1 4:1", { cols: 4 }, /beyond the 4 columns/],
  ["1 4294967297:1", {}, /limit of 10000000 columns/],
])("refuses %s and names its line", (line, options, words) => {
  const parse = () => read(`1 1:1\n\n${line}\n`, { name: "a.txt", ...options });
  expect(parse).toThrow(words);
  expect(parse).toThrow(/^a\.txt, line 3: /);
});

test("refuses a file with no rows, or cut off", () => {
  expect(() => read("# nothing\n")).toThrow(/has no rows/);
  expect(() => read(gzipSync(TEXT).subarray(0, 40))).toThrow(/cut off/);
});

test("any text gives a sound matrix or an InputError", () => {
  const unit = fc.constantFrom("1", "0", " ", " 2:1", " 5:", ":", "\n", "#", "-", ".", "e", " qid:1");
  const sound = (text) => {
    let x;
    try {
      ({ x } = parseSvmlight(text));
    } catch (error) {
      return isInputError(error);
    }
    return toAnyMatrix(x) === x;
  };
  fc.assert(fc.property(fc.string({ unit }), sound), { seed: 1, numRuns: 1000 });
});

test("reads from disk, and refuses Amazon files that are missing or not the published ones", async () => {
  const root = mkdtempSync(join(tmpdir(), "svmlight-"));
  onTestFinished(() => {
    rmSync(root, { recursive: true });
    vi.unstubAllEnvs();
  });
  vi.stubEnv("SHIFTWISE_DATA", root);
  mkdirSync(join(root, "amazon-reviews"));
  const path = join(root, "amazon-reviews", "books_train.svmlight");
  writeFileSync(path, TEXT);
  expect([...(await readSvmlight(path)).y]).toEqual(ROWS.y);
  await expect(loadAmazonReviews("books")).rejects.toThrow(/not the published file/);
  await expect(loadAmazonReviews("dvd")).rejects.toThrow(/was not found.*GRAAL/);
});
