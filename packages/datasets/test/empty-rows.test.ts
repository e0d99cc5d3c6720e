import { expect, test } from "vitest";
import { parseTable, skippedRows } from "../src/index.js";
import { csv } from "./support.js";
import { workbook } from "./workbook.js";

const named = (table) => skippedRows(table).map(({ message }) => /: (.*) (?:is|are) empty/.exec(message)[1]);

test.each([
  ["a,b\n1,2\n,\n3,4\n", ["line 3"]],
  ["a\n1\n\n3\n", ["line 3"]],
  ['Title\n\na,b\n\n"x\n\ny",2\n,\n , \n"",""\n3,4\n,\n\n', ["lines 4, 8 to 10, 12"]],
  ["\nTitle\n,\na,b\n1,2\n\n\n", []],
])("the empty rows of %j are named", (text, lines) => expect(named(csv(text))).toEqual(lines));

test("past the first few they are counted", () => {
  expect(named(csv(`a,b\n${",\n1,2\n".repeat(1000)}`))[0]).toMatch(/^lines 2, 4, .*, 100 and 950 more$/);
});

test("a sheet's are named too", async () => {
  const table = await parseTable(workbook({ One: [["a"], [1], [null], [2]] }), "a.xlsx");
  expect(named(table)).toEqual(["row 3"]);
});
