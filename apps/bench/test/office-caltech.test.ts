import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { withoutLabels } from "../src/benchmarks/office-caltech-methods.js";
import { allPairs, drawTask } from "../src/benchmarks/office-caltech-tasks.js";
import { runDomains } from "../src/benchmarks/office-caltech.js";

/** Counts of 12 words for 3 classes. Each class favours two words, which `offset` moves. */
function domain(name, offset) {
  const random = randomStream(createKey(offset));
  const [rows, cols] = [90, 12];
  const y = Int32Array.from({ length: rows }, (_, row) => row % 3);
  const favoured = (at) => Math.floor(((at % cols) - offset) / 2) === y[Math.floor(at / cols)];
  const data = Float32Array.from({ length: rows * cols }, (_, at) => random.integer(4) + (favoured(at) ? 10 : 0));
  return { name, x: { rows, cols, data }, y };
}

test("three rows of each class are labelled, and never scored", () => {
  const y = Int32Array.from({ length: 20 }, (_, row) => row % 2);
  const numbered = { x: { rows: 20, cols: 1, data: Float32Array.from(y, (_, row) => row) }, y };
  const { labelled, scored } = drawTask({ source: numbered, target: numbered }, createKey(1));
  expect([...labelled.y].sort()).toEqual([0, 0, 0, 1, 1, 1]);
  expect([...labelled.x.data, ...scored.x.data].sort((a, b) => a - b)).toEqual([...numbered.x.data]);
  expect(allPairs([0, 1, 2, 3].map((at) => domain(`${at}`, at)))).toHaveLength(12);
});

test("where the target uses other words, the methods learn them from its few labels", async () => {
  const { mean } = await runDomains([domain("a", 0), domain("b", 6)], { quick: true, log: () => {} });
  expect(mean.sourceOnly).toBeLessThan(0.7);
  for (const method of ["joined", "fineTune", "adapters", "aada", "mme", "distill"])
    expect(mean[method], method).toBeGreaterThan(0.85);
}, 60_000);

test("between like domains, the methods that use no target label all learn the classes", async () => {
  const { mean } = await runDomains([domain("a", 0), domain("b", 0)], { quick: true, log: () => {} }, withoutLabels);
  expect(Object.keys(mean)).toHaveLength(8);
  for (const [method, accuracy] of Object.entries(mean)) expect(accuracy, method).toBeGreaterThan(0.85);
}, 60_000);
