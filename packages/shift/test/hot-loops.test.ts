import { createKey, randomStream, toMatrix, toRows } from "@shiftwise/core";
import { expect, test } from "vitest";
import { GibbsKernel } from "../src/discrepancy/transport/gibbs-kernel.js";
import { squaredDistances } from "../src/kernel.js";

const { normal } = randomStream(createKey(3));
const normals = (rows, cols) => Array.from({ length: rows }, () => Array.from({ length: cols }, normal));

test.each([
  [1, 1],
  [2, 5],
  [5, 2],
  [3, 7],
])("squared distances of %i and %i rows match their definition", (rows, others) => {
  const [left, right] = [normals(rows, 3), normals(others, 3)];
  const expected = left.map((x) =>
    right.map((y) => x.reduce((sum, own, at) => sum + (own - y[at]) * (own - y[at]), 0)),
  );
  expect(toRows(squaredDistances(toMatrix(left), toMatrix(right)))).toEqual(expected);
});

test.each([1, 1e-2, 1e-4])("at ε = %d, the absorbed kernel gives the sums of the log domain", (epsilon) => {
  const costs = normals(9, 6);
  const lines = { rows: costs, cols: costs[0].map((_, col) => costs.map((row) => row[col])) };
  const kernel = new GibbsKernel(toMatrix(costs));
  const scales = { rows: new Float64Array(6), cols: new Float64Array(9) };
  for (let round = 0; round < 200; round++) {
    const side = round % 4 < 2 ? "rows" : "cols";
    // Most moves keep the kernel, and some are far too long for it.
    scales[side] = scales[side].map((scale) => scale + normal() * (round % 7 === 0 ? 500 : 20));
    const found = kernel.logSums(side, scales[side], epsilon);
    lines[side].forEach((line, at) => {
      const exponents = line.map((cost, other) => scales[side][other] - cost / epsilon);
      const top = Math.max(...exponents);
      expect(found[at]).toBeCloseTo(top + Math.log(exponents.reduce((sum, own) => sum + Math.exp(own - top), 0)), 8);
    });
  }
});
