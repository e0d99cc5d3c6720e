import { expect, test, vi } from "vitest";
import { onFirstUse } from "../src/node/on-first-use.js";

test("the object is made once, at its first use, and can be listed and spread", () => {
  const make = vi.fn(() => Object.freeze({ one: 1, two: 2 }));
  const standIn = onFirstUse(make);
  expect(make).not.toHaveBeenCalled();
  expect([standIn.one, "two" in standIn, "three" in standIn]).toEqual([1, true, false]);
  expect({ ...standIn }).toEqual({ one: 1, two: 2 });
  expect(make).toHaveBeenCalledTimes(1);
});
