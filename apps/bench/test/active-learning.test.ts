import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { learnActively, RECIPE } from "../src/benchmarks/active-learning-loop.js";
import { compareStrategies, halve } from "../src/benchmarks/active-learning.js";

/** Noisy 8 × 8 images, in which the 2 × 2 block that the label names is brighter. */
function images(rows: number, seed: number) {
  const random = randomStream(createKey(seed));
  const y = Int32Array.from({ length: rows }, (_, row) => row % 10);
  const data = Float32Array.from({ length: rows * 64 }, (_, at) => {
    const block = ((at % 64) >> 4) * 4 + ((at % 8) >> 1);
    return 0.4 * random.normal() + Number(block === y[at >> 6]);
  });
  return { x: { rows, cols: 64, data }, y, height: 8, width: 8 };
}

test("halve averages blocks of four pixels", () => {
  const x = { rows: 1, cols: 8, data: Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8) };
  expect([...halve({ x, y: Int32Array.of(0), height: 2, width: 4 }).x.data]).toEqual([3.5, 5.5]);
});

test("a validation run scores every rule and never reads the test set", async () => {
  const settings = { quick: true, validate: true, log: () => {} };
  const { metrics, defaultArm } = await compareStrategies(
    { train: images(600, 1), test: undefined as never },
    settings,
  );
  const { gain, gainSpread: _, ...accuracies } = metrics;
  expect(Object.keys(accuracies)).toHaveLength(8);
  for (const accuracy of Object.values(accuracies)) expect(accuracy).toBeGreaterThan(0.7);
  expect(gain).toBe(metrics[defaultArm as string]! - metrics.random!);
});

test("strategies start level under one key, and never label a row twice", async () => {
  const run = {
    pool: halve(images(30, 2)),
    test: halve(images(100, 3)),
    recipe: { ...RECIPE, lastLabels: 30 },
    checkpoints: [20, 30],
    key: createKey(1),
  };
  const read: number[] = [];
  const y = new Proxy([...(run.pool.y as Int32Array)], {
    get: (labels, row) => (read.push(Number(row)), Reflect.get(labels, row)),
  });
  const active = await learnActively({ rule: "margin", batch: "diverse" }, { ...run, pool: { ...run.pool, y } });
  expect(new Set(read.slice(-30)).size).toBe(30);
  expect(active[0]).toEqual((await learnActively(undefined, run))[0]);
});
