import { isInputError } from "@shiftwise/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseKnowledge } from "../src/index.js";

const EXPECTED = [
  { kind: "increasing", columns: ["cement"], strength: 1, place: "Rule 1 of rules" },
  { kind: "decreasing", columns: ["water"], class: "1", strength: 2.5, place: "Rule 2 of rules" },
  { kind: "ignore", columns: ["scanner", "2020"], strength: 1, place: "Rule 3 of rules" },
];
const ENTRIES = [
  { increasing: "cement" },
  { decreasing: "water", class: 1, strength: 2.5 },
  { ignore: ["scanner", 2020] },
];
const YAML =
  "- increasing: cement # binder\n- decreasing: water\n  class: 1\n  strength: 2.5\n- ignore: [scanner, 2020]\n";

test.each([
  ["YAML", YAML],
  ["YAML from Notepad", `\uFEFF${YAML.replaceAll("\n", "\r\n")}`],
  ["keys in another case", YAML.replace("increasing", "Increasing").replace("class", "CLASS")],
  ["JSON", JSON.stringify(ENTRIES)],
  ["JSON indented with tabs", JSON.stringify(ENTRIES, null, "\t")],
  ["a list of entries", ENTRIES],
])("reads %s", (_, input) => expect(parseKnowledge(input, "rules")).toEqual(EXPECTED));

test("reads parity, bounds and regions", () => {
  const text = `
- parity: sex
  accept: 0.05
- bounds: { min: 0 }
  tau: 1e-2
- when: { Lactate: { MIN: 4 }, ward: [A, 01], ventilated: yes }
  then: { class: "1", min: 0.5 }`;
  expect(parseKnowledge(text)).toMatchObject([
    { kind: "parity", columns: ["sex"], accept: 0.05 },
    { kind: "bounds", columns: [], min: 0, tau: 0.01 },
    {
      kind: "when",
      conditions: [
        { column: "Lactate", min: "4" },
        { column: "ward", in: ["A", "01"] },
        { column: "ventilated", in: ["yes"] },
      ],
      class: "1",
      min: 0.5,
    },
  ]);
});

test("names stay as typed, and a list of columns gives a rule for each", () => {
  const rules = parseKnowledge("- increasing: [1.50, no]\n  class: 01");
  expect(rules.map((rule) => [rule.columns, rule.class])).toEqual([
    [["1.50"], "01"],
    [["no"], "01"],
  ]);
});

test.each([
  ["", /no list of rules in rules\.yaml/],
  ["increasing: cement", /Start each rule with a dash/],
  ["- increasing: [a", /rules\.yaml is not valid YAML or JSON.*line 1/],
  ["- increasing: *nothing", /not valid YAML/],
  ["- increasing:cement", /Rule 1 of rules\.yaml.*space after the colon/],
  ["- ignore: a\n- incresing: b", /Rule 2 of rules\.yaml.*incresing.*increasing, decreasing, convex.*ignore/],
  ["- increasing: a\n  decreasing: b", /Rule 1.*both "increasing" and "decreasing"/],
  ["- increasing:", /Rule 1.*bad "increasing".*column's name/],
  ["- ignore: []", /Rule 1.*bad "ignore"/],
  ["- ignore: a\n  order: [b, c]", /Rule 1.*unknown key "order"/],
  ["- increasing: a\n  order: [b]", /Rule 1.*bad "order".*two or more/],
  ["- increasing: [a, b]\n  order: [c, d]", /Rule 1.*one "order" for several columns/],
  ["- slope: { column: a, min: 2, max: 1 }", /Rule 1.*bad "slope"/],
  ["- bounds: { class: a, min: 0.1 }\n  class: b", /Rule 1.*names two classes/],
  ["- ignore: a\n  strength: -1", /Rule 1.*bad "strength"/],
  ["- ignore: a\n  strength: high", /Rule 1.*bad "strength"/],
  ["- bounds: { min: 2, max: 1 }", /Rule 1.*bad "bounds".*in that order/],
  ["- bounds: { min: low }", /Rule 1.*bad "bounds"/],
  ["- bounds: { minimum: 0 }", /Rule 1.*bad "bounds"/],
  ["- when: { a: { min: 1 } }", /Rule 1.*has no "then"/],
  ["- when: { a: { over: 1 } }\n  then: { min: 1 }", /Rule 1.*bad "when"/],
  ["- parity: a\n  accept: 5", /Rule 1.*bad "accept"/],
  ["- parity: a\n  accept: 0.1\n  tau: 1", /Rule 1.*Keep one/],
  ["- &self [*self]", /Rule 1.*is not a rule/],
  ["- ignore: a\n".repeat(201), /more than 200 rules/],
])("refuses a bad file by naming the place: %#", (text, message) => {
  expect(() => parseKnowledge(text, "rules.yaml")).toThrow(message);
});

test("any text gives rules or an input error", () => {
  const pieces = fc.constantFrom(
    "- ",
    "increasing",
    "ignore",
    "strength",
    ": ",
    "\n",
    "  ",
    "[",
    "]",
    "{",
    "}",
    "a",
    "1",
    ",",
    '"',
    "&a ",
    "*a",
    "!!",
    "? ",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 14 }), (parts) => {
      try {
        return Array.isArray(parseKnowledge(parts.join("")));
      } catch (error) {
        return isInputError(error);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");

test.each([
  [/Excessive alias count/, `- &a0 [x, x]\n${lines(12, (at) => `- &a${at + 1} [${Array(9).fill(`*a${at}`)}]`)}`],
  [/Rule 1 .* has a bad "ignore"/, "- ignore: &self [*self]"],
  [/over 200 aliases/, lines(201, (at) => `- [&a${at} x, *a${at}]`)],
  [/over 20 levels of nesting/, "[".repeat(50_000) + "]".repeat(50_000)],
  [/over 20 levels of nesting/, "- ".repeat(50_000)],
  [/over 10,000 items/, lines(10_001, (at) => `key${at}: x`)],
  [/over 100,000 words and marks/, "#\n".repeat(50_001)],
  [/over 1,000,000 characters/, " ".repeat(1_000_001)],
])("a file that would cost far more than its size is refused: %s", (message, text) => {
  expect(() => parseKnowledge(text)).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) }),
  );
});

test("an alias may share a list, and a tag is never run", () => {
  const rules = parseKnowledge("- ignore: &ids [a, b]\n- ignore: *ids\n- ignore: !!js/function 'process.exit()'");
  expect(rules.map(({ columns }) => columns)).toEqual([["a", "b"], ["a", "b"], ["process.exit()"]]);
});
