import fc from "fast-check";
import { expect, test } from "vitest";
import { forEachRow } from "../src/read/delimited.js";

test("text without quotes gives the rows that the parser of quoted text gives", () => {
  function read(text: string, delimiter: string, isQuoted: boolean) {
    const seen = [];
    const onRow = (row) => seen.push(row) > 0;
    const whole = `${isQuoted ? '"a"' : "a"}\n${text}`;
    return [seen, forEachRow(whole, delimiter, onRow, undefined, (...blank) => seen.push(blank))];
  }
  const text = fc.string({ unit: fc.constantFrom("a", "1", "é", ",", ",", "\t", " ", "\u00a0", "\n"), maxLength: 40 });
  const property = fc.property(text, fc.constantFrom(",", "\t", " ", ",,"), (lines, delimiter) => {
    expect(read(lines, delimiter, false)).toEqual(read(lines, delimiter, true));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
