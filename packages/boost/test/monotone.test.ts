import fc from "fast-check";
import { expect, test } from "vitest";
import { scorerOf } from "../src/forest/index.js";
import { fitTrees, logLoss, trendsOf } from "../src/index.js";
import { draw, ONE_STEP, rmse, uniform } from "./rows.js";

const LEVELS = [0, 1, 2, 3, NaN];
const onGrid = (random) => [0, 1, 2].map(() => LEVELS[random.integer(5)]);

/** What the scores do along a column, over every row that the grid has. */
function searched(forest, column) {
  const scoresOf = scorerOf(forest);
  const trends = Array.from({ length: forest.outputs }, () => ({ rises: false, falls: false }));
  const rows = LEVELS.flatMap((a) =>
    LEVELS.flatMap((b) => [0, 1, 2].map((value) => [a, b].toSpliced(column, 0, value))),
  );
  const [before, after] = [0, 1].map((step) =>
    scoresOf({
      rows: rows.length,
      cols: 3,
      data: Float64Array.from(rows.flatMap((row) => row.with(column, row[column] + step))),
    }),
  );
  before.forEach((score, at) => {
    trends[at % forest.outputs].rises ||= after[at] > score;
    trends[at % forest.outputs].falls ||= after[at] < score;
  });
  return trends;
}

test("rules hold at every row on labels that are noise, and the nodes alone show it", () => {
  const check = (seed, symmetric, first, second) => {
    const rows = draw(120, seed, onGrid, (_, random) => random.normal());
    const monotone = [first, second].map((direction, column) => ({ column, direction }));
    const { forest } = fitTrees(rows, {
      ...ONE_STEP,
      rounds: 4,
      rate: 0.5,
      symmetric,
      monotone,
      categories: [2],
      seed,
    });
    for (const { column, direction } of monotone)
      for (const [{ rises, falls }] of [searched(forest, column), trendsOf(forest, column)])
        expect([rises && direction <= 0, falls && direction >= 0]).toEqual([false, false]);
  };
  const direction = fc.constantFrom(1, -1, 0);
  fc.assert(fc.property(fc.nat(), fc.boolean(), direction, direction, check), { seed: 1, numRuns: 60 });
});

test("no rise or fall that a search finds is missed", () => {
  let oneWay = 0;
  const check = (seed, leaves, symmetric) => {
    const { forest } = fitTrees(
      draw(40, seed, onGrid, (_, random) => random.normal()),
      { ...ONE_STEP, leaves, symmetric },
    );
    const [[found], [shown]] = [searched(forest, 1), trendsOf(forest, 1)];
    expect([found.rises && !shown.rises, found.falls && !shown.falls]).toEqual([false, false]);
    oneWay += Number(shown.rises !== shown.falls);
  };
  fc.assert(fc.property(fc.nat(), fc.integer({ min: 2, max: 16 }), fc.boolean(), check), { seed: 1, numRuns: 200 });
  expect(oneWay).toBeGreaterThan(20);
});

test("a full tree on one column is the isotonic regression", () => {
  const rows = { x: [1, 2, 3, 4, 5, 6], y: [1, 4, 2, 5, 9, 3] };
  const trees = fitTrees(rows, { ...ONE_STEP, symmetric: false, monotone: [{ column: 0, direction: 1 }] });
  expect(rmse(trees.predict(rows.x).mean.data, [1, 3, 3, 5, 6, 6])).toBeLessThan(1e-5);
});

test("a true rule lowers the error, and leaves the other columns free", () => {
  const truth = ([a, b]) => 3 * a * (1 + Math.sin(6 * b));
  const [rows, fresh] = [
    draw(200, 1, uniform(2), (row, random) => truth(row) + random.normal()),
    draw(500, 2, uniform(2), truth),
  ];
  const error = (monotone) => rmse(fitTrees(rows, { monotone }).predict(fresh.x).mean.data, fresh.y);
  expect(error([{ column: 0, direction: 1 }])).toBeLessThan(0.95 * error([]));
});

test("each class's score can have a rule of its own", () => {
  const rows = draw(200, 3, onGrid, (_, random) => random.integer(3));
  const monotone = [1, -1].map((direction, output) => ({ column: 0, direction, output }));
  const { forest } = fitTrees(rows, { ...ONE_STEP, rounds: 5, loss: logLoss(3), monotone });
  expect(searched(forest, 0).map(({ rises, falls }) => [rises, falls])).toEqual([
    [true, false],
    [false, true],
    [true, true],
  ]);
});
