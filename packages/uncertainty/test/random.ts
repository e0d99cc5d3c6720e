import { createKey, type Matrix, randomStream } from "@shiftwise/core";

/** Seeded draws in the shapes that the tests need. */
export function draws(seed: number) {
  const random = randomStream(createKey(seed));
  const normals = (length: number): number[] => Array.from({ length }, () => random.normal());
  const cloud = (rows: number, cols: number): Matrix => ({ rows, cols, data: Float64Array.from(normals(rows * cols)) });
  /** Probabilities of 4 classes, with labels drawn from them, so that they are calibrated. */
  function classes(rows: number): { probabilities: number[][]; labels: number[] } {
    const probabilities = Array.from({ length: rows }, () => {
      const odds = normals(4).map((logit) => Math.exp(1.5 * logit));
      return odds.map((value) => value / odds.reduce((a, b) => a + b));
    });
    const labels = probabilities.map((chances) => {
      let left = random.uniform();
      return chances.findIndex((chance) => (left -= chance) < 0);
    });
    return { probabilities, labels };
  }
  return { normals, cloud, classes };
}

export const mean = (values: ArrayLike<number | boolean>): number =>
  Array.from(values, Number).reduce((a, b) => a + b) / values.length;
