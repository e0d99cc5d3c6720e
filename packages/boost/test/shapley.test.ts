import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { scorerOf, shapleyValues } from "../src/forest/index.js";
import { fitTrees, logLoss } from "../src/index.js";

const random = randomStream(createKey(1));
/** Column 3 has categories, and column 2 has blanks. */
const rowsOf = (rows) => ({
  ...{ rows, cols: 4 },
  data: new Float32Array(4 * rows).map((_, at) =>
    at % 4 === 3 ? random.integer(3) : at % 28 === 2 ? NaN : random.normal(),
  ),
});
const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];

test.each([true, false])("Shapley values are the mean over all orders of the players (symmetric: %s)", (symmetric) => {
  const x = rowsOf(400);
  const y = Array.from({ length: 400 }, (_, row) => {
    const [a, b, c, kind] = x.data.subarray(4 * row, 4 * row + 4);
    return a * b > 0 ? Number(c > 0) : Math.min(2, kind + 1);
  });
  const options = { loss: logLoss(3), categories: [3], members: 2, rounds: 8, holdOut: 0, leaves: 64, symmetric };
  const { forest } = fitTrees({ x, y }, options);
  const [rows, background, ofColumn] = [rowsOf(12), rowsOf(2), [0, 1, 2, 1]];
  const found = shapleyValues(forest, rows, background, { count: 3, ofColumn });
  const scoresOf = scorerOf(forest);
  function scoreOf(row, other, players, output) {
    const data = Float32Array.from(ofColumn, (player, at) =>
      players.includes(player) ? rows.data[4 * row + at] : background.data[4 * other + at],
    );
    const scores = scoresOf({ rows: 1, cols: 4, data });
    return (scores[output] + scores[3 + output]) / 2;
  }
  found.forEach((value, at) => {
    const [output, player, other, row] = [at % 3, Math.floor(at / 3) % 3, Math.floor(at / 9) % 2, Math.floor(at / 18)];
    const gains = ORDERS.map((order) =>
      [1, 0].map((own) => scoreOf(row, other, order.slice(0, order.indexOf(player) + own), output)),
    );
    expect(value).toBeCloseTo(
      gains.reduce((sum, [after, before]) => sum + (after - before) / 6, 0),
      9,
    );
  });
  expect(Math.max(...found)).toBeGreaterThan(0.1);
});
