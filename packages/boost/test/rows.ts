import { createKey, randomStream } from "@shiftwise/core";

export const streamOf = (seed) => randomStream(createKey(seed));

/** `cells` draws one row, and `label` its label. */
export function draw(rows, seed, cells, label) {
  const random = streamOf(seed);
  const x = Array.from({ length: rows }, () => cells(random));
  return { x, y: x.map((row) => label(row, random)) };
}

export const uniform = (cols) => (random) => Array.from({ length: cols }, () => random.uniform());

export const rmse = (values, truth) =>
  Math.sqrt(truth.reduce((sum, each, row) => sum + (each - values[row]) ** 2, 0) / truth.length);

/** One full Newton step on all the rows. */
export const ONE_STEP = { members: 1, holdOut: 0, rounds: 1, rate: 1, ridge: 0, leastRows: 1, rowShare: 1 };
