import { expect, test } from "vitest";
import { groupCells, matchCells } from "../src/index.js";
import { csv } from "./support.js";

const table = csv(
  `dose;day;ward;smoker
1,5;30/01/2024;North;Yes
2,0;01/02/2024; north;no
;02/02/2024;South;
2;;NA;TRUE
`,
  ";",
);

test.each([
  ["dose", { min: "1.5", max: "1.9" }, [1, 0, NaN, 0]],
  ["dose", { in: ["2"] }, [0, 1, NaN, 1]],
  ["day", { min: "2024-02-01" }, [0, 1, 1, NaN]],
  ["Ward", { in: ["NORTH"] }, [1, 1, 0, NaN]],
  ["smoker", { in: ["true"] }, [1, 0, NaN, 1]],
])("cells of %s are matched by what they mean", (name, condition, expected) => {
  expect([...matchCells(table, name, condition)]).toEqual(expected);
});

test.each([
  ["ward", { min: "A" }, /"ward" holds categories/],
  ["dose", { min: "high" }, /"dose" holds numbers.*"high"/],
  ["day", { max: "01/02/2024" }, /2024-12-31/],
])("a condition that cannot apply to %s is refused", (name, condition, message) => {
  expect(() => matchCells(table, name, condition)).toThrow(message);
});

test("a word for true finds the ones in a column of 0 and 1", () => {
  expect([...matchCells(csv("smoker\n0\n1"), "smoker", { in: ["yes"] })]).toEqual([0, 1]);
});

test("groups are values, however they are spelled", () => {
  expect(groupCells(table, "ward")).toEqual({ ids: Float64Array.of(0, 0, 1, NaN), groups: 2 });
  expect(groupCells(table, "dose")).toEqual({ ids: Float64Array.of(0, 1, NaN, 1), groups: 2 });
});
