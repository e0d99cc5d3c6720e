import { expect, test } from "vitest";
import { type MatrixLike, rowOf, takeRows, toMatrix, toRows } from "../src/index.js";

const MATRIX = { rows: 3, cols: 2, data: Float32Array.of(1, 2, 3, 4, 5, 6) };

test("rows, typed rows and a parsed matrix all give the same float64 matrix", () => {
  const expected = { rows: 2, cols: 1, data: Float64Array.of(1, 2) };
  const parsed = JSON.parse('{ "rows": 2, "cols": 1, "data": [1, 2] }') as MatrixLike;
  for (const input of [[[1], [2]], [1, 2], Int32Array.of(1, 2), [Float32Array.of(1), Float32Array.of(2)], parsed])
    expect(toMatrix(input)).toEqual(expected);
});

test("a matrix is not copied, and an empty list is an empty matrix", () => {
  expect(toMatrix(MATRIX)).toBe(MATRIX);
  expect(toMatrix([])).toMatchObject({ rows: 0, cols: 0 });
});

test.each<[unknown, string, RegExp]>([
  [undefined, "BAD_MATRIX", /x is undefined/],
  ["1,2", "BAD_MATRIX", /x is 1,2/],
  [{ age: 3 }, "BAD_MATRIX", /x is not a list/],
  [[{ age: 3 }], "BAD_MATRIX", /Row \[0\] of x is not a list/],
  [[[1, 2], [3]], "BAD_MATRIX", /x has 1 value in row \[1\] but 2 in row \[0\]/],
  [{ ...MATRIX, rows: 2 }, "BAD_MATRIX", /x holds 6 values, but 2 × 2 needs 4/],
  [{ ...MATRIX, rows: -3, cols: -2 }, "BAD_MATRIX", /x needs whole numbers/],
  [{ rows: 1, cols: 1 }, "BAD_MATRIX", /its values as data/],
  [[[1, NaN]], "NOT_FINITE", /x has NaN at \[0\]\[1\]/],
  [[1, Infinity], "NOT_FINITE", /x has Infinity at \[1\]\[0\]/],
  [[[1, null]], "NOT_FINITE", /x has null at \[0\]\[1\]/],
  [[["3"]], "NOT_FINITE", /x has "3" at \[0\]\[0\]/],
])("toMatrix refuses %j", (input, code, message) => {
  expect(() => toMatrix(input as MatrixLike, "x")).toThrow(
    expect.objectContaining({ name: "InputError", code, message: expect.stringMatching(message) }),
  );
});

test("rowOf is a view, and takeRows a copy in the same precision", () => {
  expect(rowOf(MATRIX, 1)).toEqual(Float32Array.of(3, 4));
  expect(rowOf(MATRIX, 1).buffer).toBe(MATRIX.data.buffer);
  const taken = takeRows(MATRIX, [2, 0, 2]);
  expect(taken.data).toBeInstanceOf(Float32Array);
  expect(toRows(taken).join(" ")).toBe("5,6 1,2 5,6");
});

test.each([-1, 3, 0.5, NaN])("there is no row %d", (row) => {
  expect(() => rowOf(MATRIX, row)).toThrow(/There is no row/);
  expect(() => takeRows(MATRIX, [row])).toThrow(/There is no row/);
});

test("toMatrix finds a bad value at any place, and takes values whose sum overflows", () => {
  const withValue = (at: number, value: number) => new Float64Array(19).fill(1).with(at, value);
  for (let at = 0; at < 19; at++)
    expect(() => toMatrix({ rows: 19, cols: 1, data: withValue(at, -Infinity) })).toThrow(`-Infinity at [${at}][0]`);
  expect(toMatrix({ rows: 19, cols: 1, data: new Float64Array(19).fill(1e308) }).rows).toBe(19);
});
