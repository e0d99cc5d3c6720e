import { createKey, permutation, toMatrix } from "@shiftwise/core";
import { expect, test } from "vitest";
import { lowestOf } from "../src/scoring/lowest.js";
import { searchNeighbours } from "../src/tables/neighbours.js";
import { records } from "./tables.js";

test.each([
  ["a parabola", (x) => (x - 1.3) ** 2, 1.3, 8],
  ["a noise's log loss", (x) => x + Math.exp(-2 * (x + 2.5)) / 2, -2.5, 14],
  ["a kink", (x) => Math.abs(x - 0.7), 0.7, 24],
  ["a slope", (x) => x, -8, 20],
  ["a dip beside infinite losses", (x) => (x < -1 ? Infinity : (x - 3) ** 2), 3, 16],
])("the lowest point of %s is found to a 2,000th of the range", (_, loss, lowest, mostTries) => {
  let tries = 0;
  expect(Math.abs(lowestOf((x) => (tries++, loss(x)), -8, 6) - lowest)).toBeLessThan(14 / 2000);
  expect(tries).toBeLessThanOrEqual(mostTries);
});

test("neighbours are those of a plain search from each row's own start, ties and all", () => {
  // More rows than one block of the kernel, on a grid that is coarse enough for ties.
  const rows = records(1, 4500, (_, random) => [random.integer(30), random.integer(9), random.integer(30)]);
  const x = { ...toMatrix(rows), data: Float32Array.from(rows.flat()) };
  const groupings = [(row) => row % 7, (row) => rows[row][0]].map((id) => Float64Array.from(rows.keys(), id));
  const order = permutation(createKey(0), rows.length);
  function nearest(self, start, counts) {
    let best = { row: self, square: Infinity };
    for (let step = 0; step < rows.length; step++) {
      const row = (start + step) % rows.length;
      const square = (rows[row][0] - rows[self][0]) ** 2 + (rows[row][2] - rows[self][2]) ** 2;
      if (counts(row) && square < best.square) best = { row, square };
    }
    return best;
  }
  searchNeighbours(x, groupings, [0, 2]).forEach(({ found }, place) => {
    const ids = groupings[place];
    const plain = Array.from(order.subarray(0, 200), (row, at) => ({
      row,
      any: nearest(row, order.at(-1 - at), (other) => other !== row),
      stranger: nearest(row, order.at(-1 - at), (other) => ids[other] !== ids[row]),
    }));
    expect(found.slice(0, 200)).toEqual(plain);
  });
});
