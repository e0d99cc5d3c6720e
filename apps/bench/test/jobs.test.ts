import { tableFromRecords } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { runJobs } from "../src/benchmarks/jobs.js";

test("the jobs benchmark fits twice to one model, and times a job", async () => {
  const rows = Array.from({ length: 12 }, (_, at) => ({
    site: at % 3,
    x: Math.sin(at),
    y: Math.sin(at) + 0.1 * (at % 2),
  }));
  const sides = { source: { column: "site", max: 0 }, target: { column: "site", min: 1 } };
  const task = { name: "small", label: "y", drop: ["site"], knowledge: [], ...sides };
  const { metrics } = await runJobs(task, tableFromRecords(rows), { quick: true, log() {} });
  expect(metrics.identical).toBe(1);
  for (const name of ["speedUp", "threadJobMs", "threadNewDataMs"]) expect(metrics[name]).toBeGreaterThan(0);
});
