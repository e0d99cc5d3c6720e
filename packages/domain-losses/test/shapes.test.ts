import { tensorKey, tf, useBackend } from "@shiftwise/backend";
import { beforeAll, expect, test } from "vitest";
import { concave, convex, decreasing, increasing, slope } from "../src/index.js";
import { expectClose, hypothesis, linear, values } from "./hypothesis.js";

beforeAll(() => useBackend());

const phi = (loss, h, rows) => [...loss(h, tf.tensor2d(rows), tensorKey([1, 2]), {}).dataSync()];
const kink = hypothesis((x) => x.abs(), { features: values(["a"]) });

test("curvature measures the forbidden change of slope", () => {
  expectClose(phi(concave("a"), kink, [[0], [5], [-5]]), [2, 0, 0]);
  expectClose(phi(convex("a"), kink, [[0], [5], [-5]]), [0, 0, 0]);
});

test("a slope's limits are in the label's units for one unit of the column", () => {
  // The label rises by 0.5 × 10 for each unit of a. One standard deviation of a is 2 units.
  const h = linear([[0.5]], { features: values(["a"]), scales: [2], scale: 10 });
  expectClose(phi(slope("a", { min: 4, max: 6 }), h, [[0]]), [0]);
  expectClose(phi(slope("a", { max: 3 }), h, [[0]]), [0.4]);
  expectClose(phi(slope("a", { min: 8 }), h, [[0]]), [0.6]);
});

test("an order measures the fall from one category to the next", () => {
  const features = [..."ABC"].map((category) => ({ column: "grade", role: "category", category }));
  const h = linear([[3], [1], [2]], { features });
  const rows = Array.from({ length: 50 }, () => [1, 0, 0]);
  const seen = (loss) => [...new Set(phi(loss, h, rows))].sort();
  expect(seen(increasing("grade", { order: [..."CBA"] }))).toEqual([0, 1]);
  expect(seen(decreasing("grade", { order: [..."CBA"] }))).toEqual([0, 2]);
  expect(seen(increasing("grade", { order: [..."BCA"] }))).toEqual([0]);
  expect(() => seen(increasing("grade", { order: [..."AZ"] }))).toThrow("two or more of the column's categories");
});
