import { createKey, randomStream, toDense, toRows, toSparse } from "@shiftwise/core";
import { expect, test } from "vitest";
import { runAmazonReviews } from "../src/benchmarks/amazon-reviews.js";
import { allPairs, standInPairs, weighWords } from "../src/benchmarks/amazon-rows.js";

/** Words 0 to 4 are negative, 5 to 9 positive, and the rest neutral. */
function reviews(seed) {
  const random = randomStream(createKey(seed));
  const y = Float64Array.from({ length: 120 }, (_, row) => row % 2);
  const chance = (label, word) => (word >= 10 ? 0.2 : Math.floor(word / 5) === label ? 0.6 : 0.05);
  const row = (label) => Array.from({ length: 30 }, (_, word) => Number(random.uniform() < chance(label, word)));
  return { x: toSparse(Array.from(y, row)), y };
}
const category = (seed) => ({ train: reviews(seed), test: reviews(10 + seed) });
const [books, dvd] = [category(1), category(2)];

test("every method learns generated reviews, and a gain is its lead over source-only", async () => {
  const { metrics } = await runAmazonReviews({ books, dvd }, { quick: true, validate: false, log: () => {} });
  for (const method of ["importance", "dann", "wdgrl", "tat", "tlda", "coral", "mmd"]) {
    expect(metrics[method]).toBeGreaterThan(0.9);
    expect(metrics[`${method}Gain`]).toBeCloseTo(metrics[method] - metrics.sourceOnly, 12);
  }
});

test("a pair's target has no labels, and the stand-ins read no test file", () => {
  expect(allPairs({ books, dvd, a: books, b: dvd })).toHaveLength(12);
  const [pair] = allPairs({ books, dvd });
  expect(pair).toEqual({ name: "books to dvd", source: books.train, target: { x: dvd.train.x }, scored: dvd.test });

  const [{ source, target }] = standInPairs({ books: { train: books.train } }, createKey(0));
  const words = ({ x }) => new Set(x.columns.filter((_, at) => x.values[at] > 0));
  expect([source.x.rows, target.x.rows, new Set([...words(source), ...words(target)]).size]).toEqual([60, 60, 30]);
  expect(Math.max(words(source).size, words(target).size)).toBeLessThan(30);
});

test("counts become logarithms in rows of length 1", () => {
  const rows = toRows(
    toDense(
      weighWords(
        toSparse([
          [7, 0, 15],
          [0, 0, 0],
        ]),
      ),
    ),
  );
  expect(rows).toEqual([
    [expect.closeTo(0.6), 0, expect.closeTo(0.8)],
    [0, 0, 0],
  ]);
});
