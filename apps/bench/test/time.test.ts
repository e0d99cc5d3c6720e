import { createKey, randomStream } from "@shiftwise/core";
import { tableFromRecords } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { runAlerts, runEstimates } from "../src/benchmarks/monitor.js";
import { runReplay } from "../src/benchmarks/replay.js";
import { isotonic } from "../src/monitoring/estimators.js";

const QUICK = { quick: true, log() {} };

/** From day 200 the level is higher by `jump`. The noise is 0.5. */
function stream(jump) {
  const random = randomStream(createKey(1));
  const rows = Array.from({ length: 600 }, (_, day) => {
    const a = random.normal();
    return { day, a, y: a + jump * (day >= 200) + 0.5 * random.normal() };
  });
  const sides = { source: { column: "day", max: 199 }, target: { column: "day", min: 200 } };
  const task = { name: "stream", task: "regression", label: "y", time: "day", drop: [], knowledge: [], ...sides };
  return { tasks: [task], load: async () => tableFromRecords(rows) };
}

test("isotonic regression pools the outcomes that fall", () => {
  expect([0, 0.2, 0.3, 0.9].map(isotonic([0.1, 0.2, 0.3, 0.4], [0, 1, 0, 1]))).toEqual([0, 0.5, 0.5, 1]);
});

test("in a replay, only the first of four periods pays for a jump", async () => {
  expect((await runReplay(stream(4), {}, QUICK)).metrics.lossOverStatic).toBeCloseTo(0.52, 1);
});

test("on generated streams, a change is caught, and each estimate is near a steady score", async () => {
  expect((await runAlerts(QUICK)).metrics).toMatchObject({ falseAlertRuns: 0, caughtLevel: 1 });
  const { estimateError, noChangeError, nannyError } = (await runEstimates(stream(0), QUICK)).metrics;
  expect(Math.max(estimateError, noChangeError, nannyError)).toBeLessThan(0.35);
});
