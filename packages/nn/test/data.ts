import { createKey, randomStream } from "@shiftwise/core";

/** Standard normal rows, labelled by `label(row, random)`. */
export function table(seed, rows, cols, label) {
  const random = randomStream(createKey(seed));
  const x = Array.from({ length: rows }, () => Array.from({ length: cols }, () => random.normal()));
  return { x, y: x.map((row) => label(row, random)) };
}

export const line = (seed, rows = 200) => table(seed, rows, 1, ([x], random) => 2 * x + 1 + 0.1 * random.normal());
export const mean = (values) => Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;
export const rmse = (a, b) => Math.sqrt(mean(Array.from(a, (value, at) => (value - b[at]) ** 2)));
