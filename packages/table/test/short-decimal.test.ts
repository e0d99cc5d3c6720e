import fc from "fast-check";
import { expect, test } from "vitest";
import { spellNumber } from "../src/cells/number.js";
import { isSmallFraction, shortDecimal } from "../src/cells/short-decimal.js";

test("a short decimal has the very value that Number gives it", () => {
  const cells = fc.stringMatching(/^-?(?:\d{1,15}|\d{1,7}\.\d{1,7}|\d\.\d{1,13})$/);
  fc.assert(
    fc.property(cells, (cell) => Object.is(shortDecimal(cell), Number(cell))),
    { seed: 1, numRuns: 3000 },
  );
  expect(shortDecimal("-0.00")).toBe(-0);
});

test("any other form is left to the general reader", () => {
  const others = ["", "-", ".5", "-.5", "5.", "1.2.3", "+1", "1e3", " 1", "1,5", "1-", "--1", "9007199254740993"];
  expect(others.filter((cell) => !Number.isNaN(shortDecimal(cell)))).toEqual([]);
});

test("a short decimal's point may mark thousands only before three digits, and after one to three", () => {
  const cells = ["1.001", "-999.100", "12", "0.125", "-01.125", "1000.125", "1.00", "1.0000"];
  expect(cells.map((cell) => spellNumber(cell)![","])).toEqual([1001, -999_100, 12, NaN, NaN, NaN, NaN, NaN]);
});

test("a small fraction is just what the general reader takes for proof of a decimal point", () => {
  const cells = fc.string({ unit: fc.constantFrom(..."0019..-,"), maxLength: 7 });
  const property = fc.property(cells, (cell) => {
    const isProof = /^-?\d{1,3}\.\d+$/.test(cell) && Number.isNaN(spellNumber(cell)![","]);
    return isSmallFraction(`1${cell}1`, 1, 1 + cell.length) === isProof;
  });
  fc.assert(property, { seed: 1, numRuns: 20_000, examples: [["1.234"], ["-0.234"], ["1234.5"]] });
});
