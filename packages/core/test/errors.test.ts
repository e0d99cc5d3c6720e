import { expect, test, vi } from "vitest";
import { checkOption, InputError, isInputError, isShiftwiseError, ShiftwiseError } from "../src/index.js";

test("the guards tell bad input from other failures", () => {
  const errors = [new InputError("A", ""), new ShiftwiseError("B", ""), new Error(), { name: "InputError" }, null];
  expect(errors.map(isShiftwiseError)).toEqual([true, true, false, false, false]);
  expect(errors.map(isInputError)).toEqual([true, false, false, false, false]);
});

test("an error from a second copy of the package is recognised", async () => {
  vi.resetModules();
  const copy = await import("../src/errors.js");
  const error = new copy.InputError("BAD_ROW", "No such row.", { cause: "why" });
  expect(error).not.toBeInstanceOf(InputError);
  expect(isInputError(error)).toBe(true);
  expect(error).toMatchObject({ code: "BAD_ROW", message: "No such row.", cause: "why" });
});

test.each([
  ["count", 1, [0, 1.5]],
  ["positive", 1e-300, [0, -1]],
  ["nonNegative", 0, [-1e-300]],
  ["fraction", 0.5, [0, 1]],
  ["rate", 0, [-0.1, 1]],
] as const)("checkOption keeps to the range %s", (range, good, bad) => {
  expect(checkOption("size", good, range)).toBe(good);
  for (const value of [...bad, NaN, Infinity, "0.5" as never])
    expect(() => checkOption("size", value, range)).toThrow(`size is ${value}. Give`);
});
