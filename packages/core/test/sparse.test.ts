import { expect, test } from "vitest";
import { denseRows, takeAnyRows, toAnyMatrix, toDense, toRows, toSparse } from "../src/index.js";

const ROWS = [
  [0, 5, 0],
  [0, 0, 0],
  [7, 0, -1],
];
const sparse = toSparse(ROWS);

test("keeps only the cells that are not zero, and gives the rows back", () => {
  expect([sparse.starts, sparse.columns, sparse.values].map((array) => [...array])).toEqual([
    [0, 1, 1, 3],
    [1, 0, 2],
    [5, 7, -1],
  ]);
  expect(toRows(toDense(sparse))).toEqual(ROWS);
  expect(toRows(denseRows(sparse, 1, 3))).toEqual(ROWS.slice(1));
  expect(takeAnyRows(sparse, [2, 1, 2, 0])).toEqual(toSparse([ROWS[2]!, ROWS[1]!, ROWS[2]!, ROWS[0]!]));
});

test.each([
  [{ starts: [0, 1, 1, 3] }, /needs Int32Arrays/],
  [{ rows: 2.5 }, /whole numbers/],
  [{ starts: Int32Array.of(0, 2, 1, 3) }, /never fall/],
  [{ starts: Int32Array.of(0, 1, 3) }, /needs 4 starts/],
  [{ columns: Int32Array.of(1, 0) }, /2 columns listed for 3 values/],
  [{ columns: Int32Array.of(1, 2, 2) }, /column 2 in row \[2\]/],
  [{ columns: Int32Array.of(3, 0, 2) }, /column 3 in row \[0\]/],
  [{ values: Float32Array.of(1, 1, NaN) }, /x has NaN at \[2\]\[2\]/],
])("refuses the broken matrix %#", (change, words) => {
  expect(() => toAnyMatrix({ ...sparse, ...change } as typeof sparse, "x")).toThrow(words);
});

test("refuses rows that are not there, and a matrix too large to write out", () => {
  for (const row of [-1, 3, 0.5]) expect(() => takeAnyRows(sparse, [row])).toThrow(/no row/);
  expect(() => denseRows(sparse, 2, 4)).toThrow(/no rows/);
  expect(() => toDense({ ...sparse, cols: 1e9 })).toThrow(/limit/);
});
