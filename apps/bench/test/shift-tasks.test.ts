import { createKey, randomStream } from "@shiftwise/core";
import { tableFromRecords, textColumn } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { runShiftTasks } from "../src/benchmarks/shift-tasks.js";
import { splitTask } from "../src/shift-tasks/split.js";

const random = randomStream(createKey(1));
const table = tableFromRecords(
  Array.from({ length: 600 }, (_, row) => {
    const dose = random.normal();
    return { side: row < 150 ? "old" : "new", dose, effect: 3 * dose + random.normal() };
  }),
);
const task = {
  ...{ name: "line", task: "regression", label: "effect", drop: ["side"], knowledge: [] },
  source: { column: "side", in: ["old"] },
  target: { column: "side", in: ["new"] },
  baselines: { bestLoss: 1 },
};

test("the target that fit is given has the scored rows, and no label", () => {
  const { train, target, truth } = splitTask(table, task);
  expect([train.rows, target.rows, target.columns]).toEqual([150, 450, ["dose"]]);
  expect(textColumn(target, "dose")).toEqual(textColumn(truth, "dose"));
});

test("on a line with unit noise and no shift, every figure is near its ideal", async () => {
  const { metrics, withoutTarget } = await runShiftTasks([task], async () => table, { quick: true, log: () => {} });
  expect(Math.abs(metrics.lossRatio - 1)).toBeLessThan(0.1);
  expect(Math.abs(metrics.meanCoverage - 0.9)).toBeLessThan(0.07);
  expect(Math.abs(metrics.widthRatio - 1)).toBeLessThan(0.25);
  expect(withoutTarget.tasks[0].expected).toBeUndefined();
});
