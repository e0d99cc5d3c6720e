import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { fitEncoder, restoreEncoder, tableFromRecords } from "../src/index.js";

const random = randomStream(createKey(1));
// Every 31 hours, for over two years.
const times = Array.from({ length: 600 }, (_, at) => new Date(Date.UTC(2022, 0, 1, 31 * at)));
const table = tableFromRecords(times.map((time, at) => ({ when: at === 3 ? null : time.toISOString() })));
const fitted = (effect, options?) =>
  fitEncoder(table, ["when"], {
    labels: times.map((time, at) => at / 50 + effect(time) + random.normal()),
    ...options,
  });
const weekend = (time) => 2 * Number(time.getUTCDay() % 6 === 0);

test.each([
  ["a trend alone", () => 0, undefined],
  ["the weekend", weekend, ["week"]],
  [
    "summer and night",
    (time) => 3 * Number(time.getUTCMonth() === 6) + Number(time.getUTCHours() < 6),
    ["day", "year"],
  ],
])("labels that follow %s give those cycles and no others", (_, effect, cycles) => {
  expect(fitted(effect).spec.columns[0].cycles).toEqual(cycles);
});

test("a saved encoder marks the weekday, and none for a missing date", () => {
  const encoder = restoreEncoder(JSON.parse(JSON.stringify(fitted(weekend).spec)));
  const { data, cols } = encoder.encode(tableFromRecords([{ when: "2025-03-01" }, { when: null }])).x;
  const marked = (row) => encoder.features.filter(({ role }, at) => role !== "value" && data[row * cols + at] === 1);
  expect([marked(0), marked(1)]).toMatchObject([[{ category: "Sat" }], [{ role: "missing" }]]);
});

test("a column can be kept to its trend", () => {
  expect(fitted(weekend, { trendOnly: ["WHEN"] }).features.map(({ role }) => role)).toEqual(["value", "missing"]);
});

test("ample rows get the weekday even where it has no effect by itself", () => {
  const days = Array.from({ length: 1400 }, (_, at) => ({ when: new Date(Date.UTC(2022, 0, at)).toISOString() }));
  const labels = days.map(() => random.normal());
  expect(fitEncoder(tableFromRecords(days), ["when"], { labels }).spec.columns[0].cycles).toEqual(["week"]);
});
