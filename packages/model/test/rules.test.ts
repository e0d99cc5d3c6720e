import { columnOf } from "@shiftwise/core/statistics";
import { expect, test } from "vitest";
import { measureRule } from "../src/rules/measure.js";

const features = ["a", "b"].map((column) => ({ column, role: "value" }));
/** `a` runs evenly from -1 to 1, and `b` is 0 and 1 in turn. */
const x = { rows: 1000, cols: 2, data: new Float32Array(2000).map((_, at) => (at % 2 ? (at >> 1) % 2 : at / 999 - 1)) };

function measured(predict, rule, marks) {
  const along = (rows) => columnOf(rows, 0).map((a, row) => predict(a, rows.data[2 * row + 1]));
  const means = (rows) => ({ rows: rows.rows, cols: 1, data: along(rows) });
  const response = { along, means, scores: means, scale: 1, standardise: (limit) => limit };
  return measureRule(
    response,
    { label: "rule", strength: 1, ...rule },
    { x, features, columns: marks ? { rule: marks } : {} },
  );
}
const near = (rows, mean, share) => ({ rows, mean: expect.closeTo(mean, 2), share: expect.closeTo(share, 2) });

test("a monotone rule measures the forbidden slope", () => {
  const line = (a, b) => 2 * a - 3 * b;
  expect(measured(line, { kind: "increasing", columns: ["a"] })).toEqual(near(1000, 0, 0));
  expect(measured(line, { kind: "decreasing", columns: ["a"] })).toEqual(near(1000, 2, 1));
  expect(measured((a, b) => a * (2 * b - 1), { kind: "increasing", columns: ["a"] })).toEqual(near(1000, 0.5, 0.5));
});

test("curvature measures the forbidden change of slope, and a slope its excess", () => {
  const bowl = (a) => a * a;
  expect(measured(bowl, { kind: "convex", columns: ["a"] })).toEqual(near(1000, 0, 0));
  expect(measured(bowl, { kind: "concave", columns: ["a"] }).share).toBe(1);
  const slope = { kind: "slope", columns: ["a"], deviation: 2 };
  expect(measured((a) => 3 * a, { ...slope, max: 1 })).toEqual(near(1000, 1, 1));
  expect(measured((a) => 3 * a, { ...slope, min: 1, max: 2 })).toEqual(near(1000, 0, 0));
});

test("ignore measures the squared gradient", () => {
  expect(measured((a, b) => 0.3 * a + 0.4 * b, { kind: "ignore", columns: ["a", "b"] })).toEqual(near(1000, 0.25, 1));
  expect(measured((a, b) => a + 0.04 * b, { kind: "ignore", columns: ["b"] }).share).toBe(0);
});

test("limits measure the excess, in their region only", () => {
  expect(measured((a) => a, { kind: "bounds", columns: [], max: 0.5 })).toEqual(near(1000, 1 / 16, 0.25));
  const positive = columnOf(x, 0).map((a) => Number(a > 0));
  const rule = { kind: "when", columns: ["a"], conditions: [], min: 0.5 };
  expect(measured((a) => a, rule, positive)).toEqual(near(500, 1 / 8, 0.5));
});

test("parity measures the gap, and counts it as broken only beyond chance", () => {
  const rule = { kind: "parity", columns: ["b"] };
  expect(measured((a, b) => a + 0.2 * b, rule, columnOf(x, 1))).toEqual(near(1000, 0.202, 1));
  expect(measured((a, b) => a + 0.05 * b, rule, columnOf(x, 1))).toEqual(near(1000, 0.052, 0));
});
